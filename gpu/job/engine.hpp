// All that an instance keeps on its device.
#pragma once

#include "common/plugin/processor.hpp"
#include "gpu/job/job.hpp"

namespace heddle {

struct Cursor {
    Counts done;
    std::uint32_t tick_start;  // the first frame of the earliest tick that is not whole yet
    int ring_position;         // of that frame
    std::int64_t clock;        // the same frame, counted from the last reset
    bool tick_begun;           // its controls have moved
    bool file_waiting;
    bool rest_reported;
};

template <Processor P>
struct alignas(128) Engine {
    Uniform<Cursor> cursor;
    Attachment file;
    Controls controls;
    alignas(128) P::State state;
    alignas(128) P::State preview;

    HEDDLE_DSP_INLINE void* memory() { return this + 1; }
    static constexpr std::size_t bytes(double rate) {
        return sizeof(Engine) + P::memory_bytes(rate);
    }
};

}  // namespace heddle
