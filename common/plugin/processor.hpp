// What a processor is given, and what it must provide. One warp runs one instance.
//
// Time is cut into ticks of 32 frames, counted from the last reset, and a processor only ever sees
// whole ticks. When a host's block ends inside a tick, the part that has come is padded with zeros
// and run as a preview, on a copy of the State that is then thrown away. So a processor must be
//   - causal inside a tick: no output sample may depend on a later input sample, even by a bit;
//   - indifferent to how ticks are grouped into spans, to the bit;
//   - sure that what a preview writes to its memory does no harm when the tick runs again.
#pragma once

#include <cstdint>

#include "common/plugin/attachment.hpp"
#include "common/plugin/controls.hpp"
#include "common/plugin/midi_message.hpp"
#include "common/plugin/tick.hpp"

namespace heddle {

// A warp's shared memory. Nothing in it lasts from one call of a processor to the next.
struct alignas(128) Workspace {
    // Finite, and at most 1e6 in size. What stands here after process() is heard in bypass, so a
    // processor with latency leaves its delayed input, and any other leaves it alone.
    float input[2][max_span_frames];
    float key[2][max_span_frames];  // scratch for a processor with no side-chain
    float output[2][max_span_frames];
    float scratch[2 * max_span_frames];
};

struct Context {
    const Controls& controls;
    double rate;
    std::int64_t clock;  // frames from the last reset to the start of this tick or span
    // Processor::memory_bytes(rate) bytes, aligned to 128. A reset does not clear it: treat what
    // has not been written since as zero.
    void* memory;
    Workspace& work;
};

struct Span : Context {
    int ticks;  // 1 while controls.moving(), and in a preview
    bool preview;
};

// State must be trivially copyable, start as all zero bits, hold no pointer into itself, and be
// small: a preview copies it. If the description lists meters, State has `Uniform<float> meters[]`.
//
// retune() is called at the start of the first tick (clock is 0), of each tick in which a control
// changes, and of the tick after; never in a preview.
//
// A processor that takes MIDI also has
//     static void receive(const Context&, State&, int offset, MidiMessage);
// called once for each channel message, after retune() and before its tick is processed. Earlier
// frames of that tick may have been heard already, so it must change nothing before `offset`.
//
// A processor that takes a file also has
//     static void attach(const Context&, State&, Attachment);
// called at the start of a tick, before retune(), which then always follows.
//
// A processor may have
//     static bool at_rest(const Context&, const State&);
// true when silent input, with no event, would give silence for ever, in bypass too, and change
// nothing that is heard or metered later. Any number of such ticks may then be left out: only the
// clock shows that they have passed. What must run on regardless, such as an LFO, catches up in
//     static void skip(State&, std::int64_t frames);
template <class P>
concept Processor = requires(const Span& span, P::State& state) {
    { P::description } -> std::convertible_to<const Description&>;
    { P::memory_bytes(48000.0) } -> std::same_as<std::size_t>;
    P::retune(span, state);
    P::process(span, state);
};

// Named concepts, since nvcc 13 takes a requires-expression inside a device function to be false.
template <class P>
concept CanRest = requires { &P::at_rest; };
template <class P>
concept CanSkip = requires { &P::skip; };

}  // namespace heddle
