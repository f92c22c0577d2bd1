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

// What `coefficients` add to each channel in one tick. No branch lies between the channels, so that
// their shuffles overlap.
template <int Channels>
HEDDLE_DSP_INLINE void filter_tick(const svf::Coefficients& coefficients,
                                   SectionState<Channels>& state, const Floats* input,
                                   Floats* added) {
    HEDDLE_UNROLL
    for (int channel = 0; channel < Channels; ++channel) {
        svf::State& own = state.channels[channel];
        added[channel] = svf::filter(coefficients, own, input[channel]);
        own = svf::flushed(own);
    }
}

// `share`, if it is not null, scales the filter's effect frame by frame.
template <int Channels>
HEDDLE_DSP_OUTLINED void run_audible(const Section& section, Uniform<SectionState<Channels>>& kept,
                                     Block<Channels> block, Blend placement, const float* share) {
    const bool retuned = section.retuned != 0;
    SectionState<Channels> state = kept;
    HEDDLE_NO_UNROLL
    for (int tick = 0; tick < block.ticks; ++tick) {
        Floats input[Channels];
        Floats added[Channels];
        HEDDLE_UNROLL
        for (int channel = 0; channel < Channels; ++channel) {
            input[channel] = block.load(channel, tick);
        }
        SectionState<Channels> start = state;
        filter_tick(section.coefficients, state, input, added);
        // Poles move in steps, which a wide bell would pass on as a buzz. So such a tick fades from
        // what the earlier poles would have added.
        if (retuned) [[unlikely]] {
            Floats before[Channels];
            filter_tick(section.earlier, start, input, before);
            HEDDLE_UNROLL
            for (int channel = 0; channel < Channels; ++channel) {
                added[channel] = lerp(before[channel], added[channel], tick_progress());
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
