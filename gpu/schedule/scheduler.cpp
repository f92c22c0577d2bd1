#include "gpu/schedule/scheduler.hpp"

#include <sys/prctl.h>

#include <cmath>

#include "gpu/device/breather.hpp"
#include "gpu/device/priority.hpp"
#include "gpu/schedule/launch_tally.hpp"

namespace heddle {
namespace {

using namespace std::chrono_literals;

constexpr auto nap_length = 100ms;
constexpr int naps_until_lost = hang_limit / nap_length;
constexpr auto timer_lateness = 100us;
constexpr int idle_turns_until_parked = 8;

}  // namespace

LaunchTally launch_tally;

Scheduler::Scheduler(std::shared_ptr<Device> device)
    : device_(std::move(device)),
      // Spinning would take a core from CPU workers.
      spin_(device_->kind() == DeviceKind::gpu ? 150us : 0us) {
    jobs_.reserve(max_jobs);
}

std::shared_ptr<Scheduler> Scheduler::start(std::shared_ptr<Device> device) {
    // The launcher has a share of its own, since it may be stuck in the driver when the users
    // leave.
    const std::shared_ptr<Scheduler> scheduler(new Scheduler(std::move(device)));
    scheduler->launcher_ = std::thread([scheduler] { scheduler->run_launcher(); });
    return {scheduler.get(), [scheduler = scheduler](Scheduler*) mutable {
                scheduler->stop();
                scheduler.reset();
            }};
}

void Scheduler::stop() {
    stopping_ = true;
    if (wait_until([this] { return stopped_.load(); })) {
        launcher_.join();
    } else {
        doorbell_.raise();
        launcher_.detach();
    }
}

std::string Scheduler::why_lost() const {
    const std::scoped_lock lock(mutex_);
    return error_.empty() ? "it did not answer for 2 s" : error_;
}

int Scheduler::add(const Job& job, std::chrono::nanoseconds delay) {
    const std::scoped_lock lock(mutex_);
    return table_.add(job, delay);
}

void Scheduler::remove(int slot) {
    std::unique_lock lock(mutex_);
    table_.remove(slot);
    const std::uint32_t last_with_job = started_;
    lock.unlock();
    wait_until([&] { return ahead(finished_.count(), last_with_job) >= 0; });
}

void Scheduler::note_first_post() {
    Clock::time_point none = no_post;
    if (oldest_post_.compare_exchange_strong(none, Clock::now()) && parked_.load()) {
        wake_launcher();
    }
}

void Scheduler::wake_launcher() {
    woken_.store(Clock::now(), std::memory_order_relaxed);
    audio_thread_.store(this_thread_id(), std::memory_order_relaxed);
    doorbell_.raise();
}

// A launch in flight may be the one that is needed, so then this only hurries the launcher.
void Scheduler::ask_for_launch_after(std::uint32_t seen) {
    if (started_.load() == seen) {
        std::uint32_t wanted = wanted_.load();
        while (ahead(seen + 1, wanted) > 0 && !wanted_.compare_exchange_weak(wanted, seen + 1)) {
        }
    }
    doorbell_.raise();
}

int Scheduler::nap(std::uint32_t seen, int naps) {
    const Clock::time_point start = Clock::now();
    finished_.wait(seen, nap_length);
    if (finished_.count() != seen || device_->kind() != DeviceKind::gpu) {
        return 0;
    }
    if (Clock::now() - start >= nap_length && ++naps == naps_until_lost) {
        device_->lose();
        finished_.raise();
    }
    return naps;
}

void Scheduler::run_launcher() {
    pthread_setname_np(pthread_self(), "heddle-launcher");
    prctl(PR_SET_TIMERSLACK, 1);
    try {
        for (Breather breather; wait_for_cause(); breather.breathe()) {
            launch();
        }
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        error_ = error.what();
        device_->lose();
    }
    if (device_->kind() == DeviceKind::gpu) {
        launch_tally.gpu_mebibytes = 0;
    }
    stopped_ = true;
    finished_.raise();
}

// How long the oldest block may wait for the others. Even when that is too long to be on time, half
// the delay is given: two launches take longer than one.
Clock::duration Scheduler::patience() const {
    return std::max(shortest_delay_ - round_trip_ - timer_lateness, shortest_delay_ / 2);
}

bool Scheduler::wait_for_cause() {
    for (int idle_turns = 0;;) {
        const std::uint32_t seen = doorbell_.count();
        if (stopping_ || lost()) {
            return false;
        }
        if (arrivals_.complete() || ahead(wanted_, started_) > 0) {
            return true;
        }
        if (const Clock::time_point oldest = oldest_post_; oldest != no_post) {
            const Clock::duration left = oldest + patience() - Clock::now();
            if (left <= 0ns) {
                return true;
            }
            doorbell_.wait(seen, left);
        } else if (++idle_turns < idle_turns_until_parked) {
            // No block posted during this sleep is due before it ends, so none need wake us.
            doorbell_.wait(seen, patience());
        } else {
            parked_ = true;
            if (oldest_post_.load() == no_post) {
                doorbell_.wait(seen);
            }
            parked_ = false;
        }
    }
}

void Scheduler::launch() {
    const Clock::time_point launched = Clock::now();
    const Clock::time_point due =
        arrivals_.complete() ? std::max(woken_.load(), oldest_post_.load()) : launched;
    // Whatever was posted before this line is seen by the launch.
    oldest_post_ = no_post;
    std::unique_lock lock(mutex_);
    arrivals_.close_round(table_.slot_count());
    const bool changed = table_.take_changes(jobs_, shortest_delay_);
    const std::uint32_t number = ++started_;
    lock.unlock();
    wanted_ = number;  // keeps it from falling half a wrap behind

    if (changed) {
        device_->set_jobs(jobs_);
    }
    device_->launch();
    const Clock::duration until_launched = Clock::now() - (due == no_post ? launched : due);
    ++launch_tally.launches;
    wait_for_finish(launched);
    // A stray slow launch must not make the next ones hasty.
    round_trip_ +=
        (std::min<Clock::duration>(Clock::now() - launched, shortest_delay_) - round_trip_) / 8;
    finished_.raise();
    if (!lost()) {
        tally(until_launched);
    }

    if (const pid_t host = audio_thread_;
        number % launches_between_priority_checks == 2 && host != 0) {
        schedule_like(host);
    }
}

void Scheduler::tally(Clock::duration until_launched) const {
    using Microseconds = std::chrono::duration<float, std::micro>;
    // Beside a GPU, the threads have only what did not fit on it.
    if (device_->kind() != DeviceKind::gpu && launch_tally.gpu_mebibytes > 0) {
        return;
    }
    const LaunchTime taken = device_->time_taken();
    launch_tally.kernel_us = taken.total_us;
    launch_tally.round_trip_us = Microseconds(until_launched).count() + taken.unattended_us;
    launch_tally.share_of_delay =
        std::lerp(launch_tally.share_of_delay.load(),
                  taken.total_us / Microseconds(shortest_delay_).count(), 1.0F / 32);
    if (device_->kind() == DeviceKind::gpu) {
        launch_tally.gpu_mebibytes = device_->bytes_in_use() * 0x1p-20F;
    }
}

// Instances see their results without us, so spinning pays only while one of them waits.
void Scheduler::wait_for_finish(Clock::time_point launched) {
    for (;;) {
        const std::uint32_t seen = doorbell_.count();
        if (lost() || device_->finished()) {
            return;
        }
        const Clock::duration elapsed = Clock::now() - launched;
        if (waiters_ == 0 || elapsed > 2ms) {
            doorbell_.wait(seen, std::max<Clock::duration>(
                                     {round_trip_ * 3 / 4 - elapsed, elapsed / 16, 20us}));
        }
    }
}

}  // namespace heddle
