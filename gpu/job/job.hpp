// What passes between an instance on the host and the warp that runs it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/plugin/description.hpp"
#include "common/plugin/midi_message.hpp"

namespace heddle {

// How far an instance has come, modulo 2^32. Both counts travel in one word, so that a reader never
// sees frames without their events.
struct alignas(8) Counts {
    std::uint32_t frames;
    std::uint32_t events;

    friend constexpr bool operator==(Counts, Counts) = default;
};

constexpr int ahead(std::uint32_t count, std::uint32_t other) {
    return static_cast<int>(count - other);
}

enum class EventType : std::uint16_t {
    reset,
    linear,
    logarithmic,
    midi,
    file_data,
    file_work,
    slept
};

// A control or a file takes effect at the first tick that starts at or after its frame. A reset's
// frame starts a tick, and whatever is unprocessed before it is dropped.
struct alignas(16) Event {
    std::uint32_t frame;
    EventType type;
    std::uint16_t slot;
    struct Aim {
        float value, glide;
    };
    union {
        int ring_position;
        Aim aim;
        MidiMessage midi;
        void* pointer;
        std::int64_t frames_slept;  // whole ticks of silence that were never sent
    };
};

constexpr bool aims_control(const Event& event) {
    return event.type == EventType::linear || event.type == EventType::logarithmic;
}

constexpr Event midi_event(MidiMessage message) {
    return {0, EventType::midi, 0, {.midi = message}};
}

inline constexpr int event_capacity = 256;

// Lies in memory that host and device both reach, followed by the audio rings: inputs, keys, then
// outputs. Each word has one writer, as read-modify-write is not atomic across the bus.
struct Link {
    alignas(128) Counts posted;  // written by the host
    alignas(128) Counts done;    // written by the device, as are the next two
    Counts at_rest;              // a point at which the processor was at rest, or zero events
    float meters[max_meters];
    alignas(128) Event events[event_capacity];
};

struct alignas(16) Job {
    Link* link;
    void* engine;  // in the device's memory, zeroed before the first launch
    double rate;
    int ring_frames;  // a whole number of ticks
    int kind;         // the plugin's place in the list

    constexpr float* ring(int channel) const {
        // NOLINTNEXTLINE(bugprone-casting-through-void): constexpr bars reinterpret_cast
        return static_cast<float*>(static_cast<void*>(link + 1)) + channel * ring_frames;
    }
};

}  // namespace heddle
