// Runs the job table on the CPU's cores, the launcher's among them.
#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "gpu/device/breather.hpp"
#include "gpu/device/host_memory.hpp"
#include "gpu/device/priority.hpp"
#include "gpu/job/runner.hpp"

namespace heddle {
namespace {

class ThreadDevice final : public Device {
public:
    ThreadDevice() {
        for (int core = 1; core < usable_cores(); ++core) {
            helpers_.emplace_back([this](const std::stop_token& stop) { help(stop); });
        }
    }

    DeviceKind kind() const override { return DeviceKind::threads; }
    std::string name() const override {
        return std::to_string(helpers_.size() + 1) +
               (helpers_.empty() ? " CPU thread" : " CPU threads");
    }

    Block allocate(std::size_t bytes) override { return allocate_on_host(bytes, Commit::now); }
    Block allocate_link(std::size_t bytes) override { return allocate(bytes); }
    Block upload(const Block& host_data, std::size_t /*bytes*/) override { return host_data; }

    void set_jobs(std::span<const Job> jobs) override { jobs_.assign(jobs.begin(), jobs.end()); }

    void launch() override {
        const auto start = std::chrono::steady_clock::now();
        const int wanted = std::min<int>(helpers_.size(), static_cast<int>(jobs_.size()) - 1);
        {
            const std::scoped_lock lock(mutex_);
            next_job_ = 0;
            launcher_ = this_thread_id();
            invitations_ = wanted;
        }
        for (int helper = 0; helper < wanted; ++helper) {
            invited_.notify_one();
        }
        run_jobs(launcher_breather_);
        std::unique_lock lock(mutex_);
        invitations_ = 0;
        idle_.wait(lock, [this] { return busy_ == 0; });
        taken_ = std::chrono::steady_clock::now() - start;
    }

    bool finished() override { return true; }
    LaunchTime time_taken() override { return {0, taken_.count()}; }

private:
    void run_jobs(Breather& breather) {
        for (std::size_t index = next_job_++; index < jobs_.size(); index = next_job_++) {
            runner_for(jobs_[index].kind).run(jobs_[index]);
            breather.breathe();
        }
    }

    void help(const std::stop_token& stop) {
        pthread_setname_np(pthread_self(), "heddle-worker");
        Breather breather;
        std::unique_lock lock(mutex_);
        for (unsigned turns = 0; invited_.wait(lock, stop, [this] { return invitations_ > 0; });
             ++turns) {
            --invitations_;
            ++busy_;
            const pid_t launcher = launcher_;
            lock.unlock();
            if (turns % launches_between_priority_checks == 0) {
                schedule_like(launcher);
            }
            run_jobs(breather);
            lock.lock();
            if (--busy_ == 0) {
                idle_.notify_one();
            }
        }
    }

    std::vector<Job> jobs_;
    std::atomic<std::size_t> next_job_{0};
    std::mutex mutex_;
    std::condition_variable_any invited_;
    std::condition_variable idle_;
    int invitations_ = 0;
    int busy_ = 0;
    pid_t launcher_ = 0;
    Breather launcher_breather_;
    std::chrono::duration<float, std::micro> taken_{};
    std::vector<std::jthread> helpers_;
};

}  // namespace

std::shared_ptr<Device> open_thread_device() { return std::make_shared<ThreadDevice>(); }

}  // namespace heddle
