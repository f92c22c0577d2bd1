// A trapezoidal state-variable filter whose lanes are 32 successive samples.
//
// The state after each sample is s' = A s + B x. Five rounds of "add what stands d lanes earlier,
// times A^d" give all 32 states at once, so a warp needs no serial loop and the CPU's vector units
// stay full on a single channel.
#pragma once

#include "common/dsp/math.hpp"
#include "common/lanes/scan.hpp"
#include "common/lanes/storage.hpp"

namespace heddle::svf {

// The output is input * x + band * s / D + low / D, where D = s^2 + damping * s + 1.
template <class T>
struct Mix {
    T input, band, low;
};

struct Design {
    double warped;  // tan(pi * frequency / rate)
    double damping;
    Mix<double> mix;
};

// Frequencies at or past Nyquist stop just short of it.
HEDDLE_DSP double warp(double frequency, double rate) {
    return tan_turns(min(frequency / rate, 0.49) / 2);
}
HEDDLE_DSP Design low_pass(double frequency, double q, double rate) {
    return {warp(frequency, rate), 1 / q, {0, 0, 1}};
}
HEDDLE_DSP Design high_pass(double frequency, double q, double rate) {
    return {warp(frequency, rate), 1 / q, {1, -1 / q, -1}};
}
// Unity gain at its peak.
HEDDLE_DSP Design band_pass(double frequency, double q, double rate) {
    return {warp(frequency, rate), 1 / q, {0, 1 / q, 0}};
}

inline constexpr int rounds = 5;

// Keep it in a Uniform, and work on a local copy.
struct alignas(8) State {
    float band, low;
};

HEDDLE_DSP_INLINE float ringing(State state) { return abs(state.band) + abs(state.low); }

// Far below hearing, a state is dropped rather than left to crawl towards zero.
HEDDLE_DSP_INLINE State flushed(State state) { return ringing(state) < 1e-15F ? State{} : state; }

struct alignas(16) Coefficients {
    // A, A^2, A^4, A^8 and A^16, each of the form [band, -cross; cross, low].
    struct Power {
        float band, cross, low;
    } powers[rounds];
    State fed[2];    // B and A B: what a sample leaves in the next state, and in the one after
    Mix<float> mix;  // of the input and the state that it meets
};

// Scalar and slow: call it inside each_lane(), a filter to a lane.
HEDDLE_DSP void realise(Coefficients& to, const Design& design) {
    const double g = design.warped;
    const double scale = 2 / (1 + g * (g + design.damping));
    double band = scale - 1;
    double cross = g * scale;
    double low = 1 - g * cross;
    const double low_fed = g * cross;
    to.fed[0] = {static_cast<float>(cross), static_cast<float>(low_fed)};
    to.fed[1] = {static_cast<float>(cross * (band - low_fed)),
                 static_cast<float>(cross * cross + low * low_fed)};
    // The outputs that a design mixes lie half way between one state and the next.
    const Mix<double>& mix = design.mix;
    to.mix = {static_cast<float>(mix.input + (mix.band * cross + mix.low * low_fed) / 2),
              static_cast<float>((mix.band * scale + mix.low * cross) / 2),
              static_cast<float>((mix.low * (1 + low) - mix.band * cross) / 2)};
    for (Coefficients::Power& power : to.powers) {
        power = {static_cast<float>(band), static_cast<float>(cross), static_cast<float>(low)};
        const double cross_squared = cross * cross;
        cross *= band + low;
        band = band * band - cross_squared;
        low = low * low - cross_squared;
    }
}

struct Outputs {
    Floats band, low;
};

// Adds `power` times `from` to `to`.
template <class Pair>
HEDDLE_DSP_INLINE Pair advanced(Coefficients::Power power, const Pair& from, const Pair& to) {
    using T = decltype(Pair::band);
    return {fma(from.band, T(power.band), fma(from.low, T(-power.cross), to.band)),
            fma(from.low, T(power.low), fma(from.band, T(power.cross), to.low))};
}

template <int Round>
HEDDLE_DSP_INLINE Outputs scan(const Coefficients& coefficients, const Outputs& states) {
    if constexpr (Round < rounds) {
        constexpr int distance = 1 << Round;
        const Outputs earlier{shift_up<distance>(states.band, 0.0F),
                              shift_up<distance>(states.low, 0.0F)};
        const Outputs next = advanced(coefficients.powers[Round], earlier, states);
        return scan<Round + 1>(coefficients, {changed_from<distance>(next.band, states.band),
                                              changed_from<distance>(next.low, states.low)});
    } else {
        return states;
    }
}

HEDDLE_DSP_INLINE Floats first_two(float first, float second) {
    const Ints lane = lane_index();
    return select(lane == 0, Floats(first), select(lane == 1, Floats(second), Floats(0)));
}

// The state that each sample meets. The first round works on the input, which has half as many
// values to shift.
HEDDLE_DSP_INLINE Outputs tick(const Coefficients& coefficients, State& state,
                               const Floats& input) {
    const State near = coefficients.fed[0];
    const State far = coefficients.fed[1];
    const State second = advanced(coefficients.powers[0], state, State{});
    const Floats one_ago = shift_up<1>(input, 0.0F);
    const Floats two_ago = shift_up<2>(input, 0.0F);
    const Floats band = fma(two_ago, far.band, first_two(state.band, second.band));
    const Floats low = fma(two_ago, far.low, first_two(state.low, second.low));
    const Outputs states =
        scan<1>(coefficients, {fma(one_ago, near.band, band), fma(one_ago, near.low, low)});
    const float newest = last(input);
    state = advanced(coefficients.powers[0], State{last(states.band), last(states.low)},
                     State{newest * near.band, newest * near.low});
    return states;
}

// T is float for a still mix, or Floats for one that ramps across the tick.
template <class T>
HEDDLE_DSP_INLINE Floats mixed(const Mix<T>& mix, const Floats& input, const Outputs& outputs) {
    return fma(outputs.low, mix.low, fma(outputs.band, mix.band, input * mix.input));
}

HEDDLE_DSP_INLINE Floats filter(const Coefficients& coefficients, State& state,
                                const Floats& input) {
    return mixed(coefficients.mix, input, tick(coefficients, state, input));
}

}  // namespace heddle::svf
