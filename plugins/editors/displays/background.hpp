// Slow work on a file for a display, kept off the host's thread.
#pragma once

#include <future>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <utility>

namespace heddle::editor {

// Holds the result for the latest request. The work must use nothing of the editor, which may close
// before it ends.
template <class Result, class... Details>
class Background {
public:
    using Work = Result (*)(const std::string& path, Details...);

    explicit Background(Work work) : work_(work) {}

    // Returns whether result() has changed. A new edition has the same request worked out again.
    // An empty path has no result.
    bool follow(std::size_t edition, const std::string& path, Details... details) {
        if (path.empty()) {
            return forget();
        }
        const bool ended = running_.valid() &&
                           running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        if (ended) {
            try {
                result_ = running_.get();
            } catch (const std::exception&) {
                result_.reset();  // the plugin meets the same fault, and words it
            }
        }
        const Request request(path, details...);
        if (!running_.valid() && (request != started_ || edition != edition_)) {
            started_ = request;
            edition_ = edition;
            std::packaged_task<Result()> task(
                [work = work_, request] { return std::apply(work, request); });
            running_ = task.get_future();
            std::thread(std::move(task)).detach();
        }
        return ended;
    }

    // Returns whether result() has changed.
    bool forget() {
        started_.reset();
        running_ = {};
        return std::exchange(result_, std::nullopt).has_value();
    }

    const std::optional<Result>& result() const { return result_; }

private:
    using Request = std::tuple<std::string, std::decay_t<Details>...>;

    Work work_;
    std::optional<Request> started_;
    std::size_t edition_ = 0;
    std::future<Result> running_;
    std::optional<Result> result_;
};

}  // namespace heddle::editor
