#include "tools/command/bench/bench.hpp"

#include <unistd.h>

#include <cstdio>

#include "tools/command/bench/report.hpp"
#include "tools/command/bench/search.hpp"
#include "tools/command/messages.hpp"
#include "tools/command/timing.hpp"

namespace heddle::command {
namespace {

// The measurement of the largest load that holds, or of the smallest if none does.
Measurement find_most(Load& load, const BenchOptions& options) {
    std::optional<Measurement> best;
    most_that_hold(load.largest_count(), Load::most_copies, [&](size_t count) {
        try {
            load.scale_to(count);
        } catch (const host::Error& error) {
            if (!best) {
                throw;
            }
            note(std::format("{:>6} cannot be loaded: {}", count, error.what()));
            return false;
        }
        Measurement trial = measure(load, options);
        if (!trial.holds && trial.late_periods * 2 < trial.cycles.size()) {
            trial = measure(load, options);  // one stall of the machine should not halve the result
        }
        const bool holds = trial.holds;
        note(std::format("{:>6} {}: p50 {:.0f} us, p99 {:.0f} us", count,
                         holds ? "hold" : "are late", percentile(trial.cycles, 50),
                         percentile(trial.cycles, 99)));
        if (holds || !best || !best->holds) {
            best = std::move(trial);
        }
        return holds;
    });
    return *best;
}

// Some plugins print to standard output, where that would spoil the report.
class DivertedOutput {
public:
    DivertedOutput() { dup2(STDERR_FILENO, STDOUT_FILENO); }
    ~DivertedOutput() {
        std::fflush(stdout);
        dup2(original_, STDOUT_FILENO);
        close(original_);
    }

private:
    int original_ = dup(STDOUT_FILENO);
};

Measurement load_and_measure(const BenchOptions& options) {
    const DivertedOutput diverted;
    host::World world;
    Load load(world, options);
    load.scale_to(load.largest_count());
    return options.find ? find_most(load, options) : measure(load, options);
}

}  // namespace

int bench(const BenchOptions& options) {
    if (options.threads > usable_cores()) {
        fail("--threads can be at most {} here: each thread spins on a core of its own",
             usable_cores());
    }
    const Measurement result = load_and_measure(options);
    (options.json ? print_json : print_report)(result, options);
    return EXIT_SUCCESS;
}

}  // namespace heddle::command
