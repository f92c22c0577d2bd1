#include "gpu/instance/placement.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "gpu/instance/overdub.hpp"
#include "gpu/instance/preferences.hpp"
#include "gpu/schedule/launch_tally.hpp"

namespace heddle {
namespace {

constexpr double lowest_rate = 8'000;
constexpr double highest_rate = 384'000;
constexpr int unstated_period = 256;
constexpr int longest_period = 16'384;
constexpr int shortest_delay = 16;
constexpr double display_delay_seconds = 0.003;

struct Process {
    // Never destroyed: a host may exit or fork while instances exist.
    static Process& get() {
        static auto* const process = new Process;
        return *process;
    }

    std::shared_ptr<Scheduler> open_threads() {
        std::shared_ptr<Scheduler> scheduler = threads.lock();
        if (!scheduler) {
            threads = scheduler = Scheduler::start(open_thread_device());
        }
        return scheduler;
    }

    std::shared_ptr<Scheduler> open_cuda(int index) {
        Gpu& gpu = gpus[index];
        std::shared_ptr<Scheduler> scheduler = gpu.scheduler.lock();
        if (scheduler && scheduler->lost()) {
            gpu_was_lost = true;
        }
        if (gpu_was_lost) {
            throw DeviceError("the GPU has stopped working. Restart the host to use it again");
        }
        if (!scheduler && gpu.refusal.empty()) {
            try {
                gpu.scheduler = scheduler = Scheduler::start(open_gpu(index));
            } catch (const DeviceError& error) {
                gpu.refusal = error.what();
            }
        }
        if (!scheduler) {
            // Asking can be slow, so the answer stands while any instance does.
            throw DeviceError(instances > 0 ? gpu.refusal : std::exchange(gpu.refusal, {}));
        }
        return scheduler;
    }

    // A thousand instances must not log a thousand lines.
    void announce(const Log& log, Severity severity, const std::string& line) {
        if (announced.insert(line).second) {
            log(severity, line);
        }
    }

    struct Gpu {
        std::weak_ptr<Scheduler> scheduler;
        std::string refusal;
    };

    std::mutex mutex;
    int instances = 0;
    std::weak_ptr<Scheduler> threads;
    std::map<int, Gpu> gpus;
    bool gpu_was_lost = false;
    std::set<std::string> announced;
};

}  // namespace

Placement::Placement(double rate, std::optional<int> stated_period, Log log)
    : rate_(rate), first_period_(stated_period.value_or(unstated_period)), log_(std::move(log)) {
    if (!(rate >= lowest_rate && rate <= highest_rate)) {
        throw std::runtime_error("the sample rate must be from 8 to 384 kHz");
    }
    const Preferences asked = Preferences::read();
    periods_ = asked.periods;
    Process& process = Process::get();
    const std::scoped_lock lock(process.mutex);
    if (process.instances == max_instances) {
        throw std::runtime_error("a process can hold at most " + std::to_string(max_instances) +
                                 " instances");
    }
    for (const std::string& mistake : asked.mistakes) {
        process.announce(log_, Severity::error, mistake);
    }
    std::string why_cpu = "it was chosen";
    if (asked.device == Preferences::Device::threads) {
        scheduler_ = process.open_threads();
    } else if (asked.device == Preferences::Device::cuda) {
        scheduler_ = process.open_cuda(asked.gpu_index);
    } else if (asked.device == Preferences::Device::automatic && !stated_period) {
        why_cpu = "the host does not state its block length, so it may not allow for latency";
    } else if (asked.device == Preferences::Device::automatic) {
        try {
            scheduler_ = process.open_cuda(0);
        } catch (const DeviceError& error) {
            why_cpu = error.what();
        }
    }
    process.announce(
        log_, Severity::note,
        "running on " + (scheduler_ ? scheduler_->device().name() : "the CPU: " + why_cpu));
    ++process.instances;
}

Placement::~Placement() {
    Process& process = Process::get();
    const std::scoped_lock lock(process.mutex);
    if (--process.instances == 0) {
        process.announced.clear();
        process.gpus.clear();
        overdub.set(false);
    }
}

std::shared_ptr<Scheduler> Placement::fall_back(const std::string& reason) const {
    Process& process = Process::get();
    const std::scoped_lock lock(process.mutex);
    if (scheduler_->lost()) {
        process.gpu_was_lost = true;
        launch_tally.gpu_mebibytes = 0;  // its launcher may be stuck
        process.announce(log_, Severity::warning,
                         "the GPU has stopped working (" + scheduler_->why_lost() +
                             "), so the CPU has taken over. Restart the host to use the GPU again");
    } else {
        process.announce(
            log_, Severity::warning,
            "an instance does not fit on the GPU (" + reason + "), so it runs on the CPU");
    }
    return process.open_threads();
}

Timing Placement::timing(int period) const {
    period = std::clamp(period, 1, longest_period);
    const bool shared = !periods_ && scheduler_->device().drives_display();
    const double least = shared ? display_delay_seconds * rate_ : shortest_delay;
    return {period,
            period * std::max(periods_.value_or(1), static_cast<int>(std::ceil(least / period)))};
}

}  // namespace heddle
