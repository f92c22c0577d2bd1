#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "gpu/schedule/signal.hpp"

namespace heddle {

// Notices a new buffer size. Calls of that size must keep coming evenly, and no faster than the
// audio. If the host announces its size, no other counts, and the calls may be slower, since until
// it is noticed a new size can overload a large project. jalv announces nothing, so there the pace
// alone tells playback from an export.
class PeriodWatch {
public:
    explicit PeriodWatch(double rate) : rate_(rate) {}

    // For any thread.
    void announce(int frames) {
        announcer_ = std::this_thread::get_id();
        announced_ = frames;
    }

    bool was_announced(int frames) const { return frames == announced_; }

    // For each call that is not of the present period. True if there is a new one.
    bool is_new_period(int frames, Clock::time_point now) {
        if (split_frames_ + frames > frames_) {
            frames_ = frames;
            calls_ = hasty_calls_ = split_calls_ = split_frames_ = 0;
            first_ = last_ = now;
            return false;
        }
        // Automation splits some cycles. Their parts count as one call.
        split_frames_ += frames;
        if (split_frames_ < frames_) {
            return false;
        }
        split_calls_ += std::exchange(split_frames_, 0) != frames ? 1 : 0;
        const double duration = frames_ / rate_;
        ++calls_;
        hasty_calls_ += seconds(now - std::exchange(last_, now)) < duration / 4 ? 1 : 0;
        const double heard = calls_ * duration;
        const double taken = seconds(now - first_);
        const bool announced = was_announced(frames_);
        if (calls_ < (announced ? least_announced_calls : least_calls) ||
            std::max(heard, taken) < least_seconds) {
            return false;
        }
        found_ = frames_;
        forget();
        const bool even = 2 * split_calls_ <= calls_ && 4 * hasty_calls_ < calls_;
        return even && taken > 0.8 * heard &&
               (announced ? !is_bounce() : announced_ == 0 && taken < 1.2 * heard);
    }

    int new_period() const { return found_; }
    void forget() { frames_ = 0; }

private:
    static constexpr int ardour_bounce_frames = 8192;
    static constexpr int least_calls = 8;
    static constexpr int least_announced_calls = 3;
    static constexpr double least_seconds = 0.4;

    // Ardour announces a bounce too, but on the thread that then runs it.
    bool is_bounce() const {
        return announced_ == ardour_bounce_frames &&
               announcer_.load() == std::this_thread::get_id();
    }

    static double seconds(Clock::duration time) {
        return std::chrono::duration<double>(time).count();
    }

    double rate_;
    std::atomic<int> announced_{0};
    std::atomic<std::thread::id> announcer_;
    int frames_ = 0;
    int calls_ = 0;
    int hasty_calls_ = 0;
    int split_calls_ = 0;
    int split_frames_ = 0;
    int found_ = 0;
    Clock::time_point first_, last_;
};

}  // namespace heddle
