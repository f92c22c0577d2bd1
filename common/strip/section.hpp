// One second-order filter of the strip. Every filter in it, keys included, runs through here.
#pragma once

#include "common/dsp/svf.hpp"
#include "common/strip/block.hpp"

namespace heddle::strip {

// The mixes give what the filter adds to its input, so all zeros is a filter that is flat or off.
struct Section {
    svf::Coefficients coefficients;
    svf::Coefficients earlier;  // the last tick's, if `retuned`
    float depth;                // how far it is faded in
    int audible, retuned;
};

template <int Channels>
struct SectionState {
    svf::State channels[Channels];
};

// What the section would add in this tick if it had not been retuned. Poles move in steps, which a
// wide bell would pass on as a buzz, so such a tick fades from this to what the new poles give.
HEDDLE_DSP_INLINE Floats added_before(const Section& section, svf::State state,
                                      const Floats& input) {
    return svf::filter(section.earlier, state, input);
}

// `share`, if it is not null, scales the filter's effect frame by frame.
template <int Channels>
HEDDLE_DSP_OUTLINED void run_audible(const Section& section, Uniform<SectionState<Channels>>& kept,
                                     Block<Channels> block, Blend placement, const float* share) {
    const svf::Coefficients coefficients = section.coefficients;
    const bool retuned = section.retuned != 0;
    SectionState<Channels> state = kept;
    HEDDLE_NO_UNROLL
    for (int tick = 0; tick < block.ticks; ++tick) {
        Floats input[Channels];
        Floats added[Channels];
        const SectionState<Channels> start = state;
        HEDDLE_UNROLL
        for (int channel = 0; channel < Channels; ++channel) {
            svf::State& own = state.channels[channel];
            input[channel] = block.load(channel, tick);
            added[channel] = svf::filter(coefficients, own, input[channel]);
            own = svf::flushed(own);
        }
        // Apart, so that no branch lies between the channels and their shuffles overlap.
        if (retuned) [[unlikely]] {
            HEDDLE_UNROLL
            for (int channel = 0; channel < Channels; ++channel) {
                added[channel] =
                    lerp(added_before(section, start.channels[channel], input[channel]),
                         added[channel], tick_progress());
            }
        }
        if (Channels == 2 && placement.other != 0) {
            const Floats left = added[0];
            added[0] = placement(left, added[Channels - 1]);
            added[Channels - 1] = placement(added[Channels - 1], left);
        }
        const Floats scale = share == nullptr ? Floats(1) : load(share + tick * tick_frames);
        HEDDLE_UNROLL
        for (int channel = 0; channel < Channels; ++channel) {
            block.store(channel, tick, fma(added[channel], scale, input[channel]));
        }
    }
    kept = state;
}

}  // namespace heddle::strip
