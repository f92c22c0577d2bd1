// Renders a batch of files in lockstep, so that all their instances share each launch.
#include "tools/command/render/render.hpp"

#include <barrier>
#include <iostream>
#include <numeric>
#include <thread>

#include "tools/command/messages.hpp"
#include "tools/command/render/interruption.hpp"
#include "tools/command/render/job.hpp"
#include "tools/command/text.hpp"
#include "tools/command/timing.hpp"

namespace heddle::command {
namespace {

class Batch {
public:
    Batch(const Plan& plan, const RenderOptions& options)
        : plan_(plan),
          options_(options),
          slots_(std::min<size_t>(options.batch, plan.tasks.size())) {
        for (const Task& task : plan.tasks) {
            std::error_code not_a_file;
            const auto bytes = std::filesystem::file_size(task.input, not_a_file);
            weights_.push_back(not_a_file ? 1.0 : bytes + 1.0);
        }
        total_weight_ = std::accumulate(weights_.begin(), weights_.end(), 0.0);
    }

    // Reading and writing have a phase of their own, in which the GPU works on what was just run.
    void render() {
        const int threads = std::min<int>(usable_cores(), slots_.size());
        std::barrier phase(threads, [this]() noexcept { end_phase(); });
        const auto work = [&] {
            while (!stopping_) {
                for (size_t i = next_slot_++; i < slots_.size(); i = next_slot_++) {
                    running_ ? run(slots_[i]) : transfer(slots_[i]);
                }
                phase.arrive_and_wait();
            }
        };
        std::vector<std::jthread> helpers;
        std::generate_n(std::back_inserter(helpers), threads - 1,
                        [&] { return std::jthread(work); });
        work();
    }

    size_t rendered = 0;
    double input_seconds = 0;
    std::set<Device> devices;

private:
    struct Slot {
        size_t task = 0;
        std::unique_ptr<Job> job;
    };

    static void run(Slot& slot) {
        if (slot.job) {
            slot.job->run();
        }
    }

    void transfer(Slot& slot) {
        if (slot.job) {
            try {
                if (!slot.job->transfer()) {
                    return;
                }
                retire(slot, nullptr);
            } catch (const std::exception& error) {
                retire(slot, error.what());
            }
        }
        // The old instances stay until the new exist, or the bundle might let go of the GPU
        // between.
        const auto finished = std::move(slot.job);
        while (!slot.job && next_task_ < plan_.tasks.size() && !Interruption::requested()) {
            slot.task = next_task_++;
            try {
                if (slot.task < plan_.tasks.size()) {
                    slot.job = std::make_unique<Job>(plan_.tasks[slot.task], plan_, options_);
                }
            } catch (const std::exception& error) {
                retire(slot, error.what());
            }
        }
    }

    void retire(const Slot& slot, const char* error) {
        const std::scoped_lock lock(mutex_);
        retired_weight_ += weights_[slot.task];
        if (error) {
            report_error(std::format("{}: {}", plan_.tasks[slot.task].input, error));
        } else {
            ++rendered;
            input_seconds += slot.job->input_seconds();
            slot.job->rack().add_devices(devices);
        }
    }

    void end_phase() {
        next_slot_ = 0;
        running_ = !running_;
        if (running_) {
            double done = retired_weight_;
            bool any_left = false;
            for (const Slot& slot : slots_) {
                done += slot.job ? weights_[slot.task] * slot.job->fraction_done() : 0;
                any_left |= slot.job != nullptr;
            }
            show_progress(done / total_weight_);
            stopping_ = !any_left || Interruption::requested();
        }
    }

    const Plan& plan_;
    const RenderOptions& options_;
    std::vector<Slot> slots_;
    std::atomic<size_t> next_slot_ = 0, next_task_ = 0;
    bool running_ = false, stopping_ = false;

    std::mutex mutex_;
    std::vector<double> weights_;  // each task's part in the progress bar
    double total_weight_ = 0, retired_weight_ = 0;
};

// A warp runs one instance several times slower than a core does, so the GPU wins only by numbers.
bool prefers_cpu(const Plan& plan, const RenderOptions& options) {
    constexpr size_t instances_a_core = 8;
    const size_t ours = std::ranges::count_if(
        plan.chain, [](const Stage& stage) { return is_heddle(stage.plugin->uri); });
    const size_t instances = ours * std::min<size_t>(options.batch, plan.tasks.size());
    return std::getenv("HEDDLE_DEVICE") == nullptr && instances > 0 &&
           instances < instances_a_core * usable_cores();
}

}  // namespace

int render(const RenderOptions& options) {
    host::World world;
    const Plan plan = plan_render(world, options);
    const bool cpu_by_choice = prefers_cpu(plan, options);
    if (cpu_by_choice) {
        setenv("HEDDLE_DEVICE", "cpu", 1);
    }
    const auto start = Clock::now();
    const Interruption interruption;
    Batch batch(plan, options);
    batch.render();
    hide_progress();

    const size_t files = plan.tasks.size();
    if (batch.rendered > 0) {
        const std::string what = files == 1 ? plan.tasks[0].output.name
                                 : batch.rendered == files
                                     ? std::format("{} files", files)
                                     : std::format("{} of {} files", batch.rendered, files);
        std::println(std::cout, "Rendered {} on {}{}: {:.1f} s of audio in {:.2f} s", what,
                     describe(batch.devices), cpu_by_choice ? ", which suits so few plugins" : "",
                     batch.input_seconds, microseconds(Clock::now() - start) / 1e6);
        std::fflush(stdout);
    }
    return batch.rendered == files ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace heddle::command
