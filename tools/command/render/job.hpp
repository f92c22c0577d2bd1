#pragma once

#include <optional>

#include "tools/command/rack.hpp"
#include "tools/command/render/plan.hpp"
#include "tools/command/render/source.hpp"
#include "tools/command/render/tail.hpp"

namespace heddle::command {

// One file on its way through the chain. Call run() and transfer() in turn until that returns true.
class Job {
public:
    Job(const Task& task, const Plan& plan, const RenderOptions& options);

    void run() { rack_.run(); }

    // Writes the block just run and reads the next. True once the output is complete and in place.
    bool transfer();

    double fraction_done() const;
    double input_seconds() const {
        return static_cast<double>(source_->frames_read()) / source_->rate();
    }
    const Rack& rack() const { return rack_; }

private:
    void write_block();

    const Task& task_;
    const RenderOptions& options_;
    std::unique_ptr<Source> source_;
    Rack rack_;
    SoundWriter writer_;
    Tail tail_;
    std::optional<uint32_t> latency_;
    int64_t position_ = 0;  // of the next block of output, on the input's time line
    std::vector<float> interleaved_;
};

}  // namespace heddle::command
