// What the controls ask of each resonator. Float is enough here: it tunes to 0.003 cents.
#pragma once

#include "common/bank/layout.hpp"
#include "common/bank/loudness.hpp"

namespace heddle::bank {

inline constexpr float octaves_in_60_db = 60 / db_per_octave;

struct Targets {
    Ints identity;  // 0 for none; a resonator glides only while this stays the same
    Floats kept, stiffness, gain;
    Floats loudness;  // the power that it adds to typical music, on a scale common to all
};

// The courses after the first come in pairs of opposite polarity, equally sharp and flat. Such a
// pair can neither cancel nor reinforce the first, however much their resonances overlap, so the
// partial's power is known without comparing them. An odd one out has the first's polarity.
struct Course {
    Floats offset;  // from -1 to 1 of the detuning
    Floats amplitude;
    Mask first, unpaired;

    HEDDLE_DSP_INLINE explicit Course(const Seats& seats) {
        const Floats pair = floor((seats.course + 1.0F) * 0.5F);
        const Mask sharp = pair * 2.0F != seats.course;
        first = seats.course == 0.0F;
        unpaired = sharp & (seats.course + 1.0F == seats.courses);

        constexpr float golden = std::numbers::phi - 1;
        const Floats spot = fma(pair, golden, to_real(seats.partial) * 0.29F);
        const Floats distance = fma(spot - floor(spot), 0.85F, 0.15F);
        offset = select(first, Floats(0), select(sharp, distance, -distance));

        // Random polarities keep neighbouring partials from adding up to a spike.
        const Ints key = select(unpaired, Ints(0), to_int(pair) * max_resonators) + seats.partial;
        const Floats polarity = scatter(key + (seats.name >> 3) * (1 << 23));
        const Floats size = select(first, Floats(1), sqrt(1.0F / max(seats.courses - 1.0F, 4.0F)));
        const Floats signed_size = select(polarity < 0.0F, -size, size);
        amplitude = select(sharp | first, signed_size, -signed_size);
    }

    // Its share of the partial's power, given its distance from the first in half-power widths.
    HEDDLE_DSP_INLINE Floats power(const Floats& widths) const {
        const Floats squared = widths * widths;
        const Floats own = amplitude * amplitude;
        const Floats with_first = own + 2.0F * abs(amplitude) / (1.0F + squared);
        const Floats with_partner = own * squared / (0.25F + squared);
        return select(first, own, select(unpaired, with_first, with_partner));
    }
};

// What all resonators share. It is read once for many groups, so that their loop has no scalar
// work.
struct Timbre {
    Model model;
    float rate, seconds_a_frame;
    float stretch, detune_octaves, damping, decay, tilt, strike_turns;

    HEDDLE_DSP_INLINE Timbre(const Context& context, Model played)
        : model(played),
          rate(static_cast<float>(context.rate)),
          seconds_a_frame(1 / rate),
          stretch(stretch_of(context.controls)),
          detune_octaves(context.controls[control::detune] / 1200),
          damping(context.controls[control::damping] * 0.01F),
          decay(context.controls[control::decay]),
          tilt((context.controls[control::brightness] - 50) * 0.03F),
          strike_turns(context.controls[control::position] * 0.005F) {}
};

// The power of a partial before the courses share it. At half brightness every octave has the same.
HEDDLE_DSP_INLINE Floats partial_power(const Timbre& timbre, const Ints& partial,
                                       const Floats& octaves) {
    const Floats number = to_real(partial + 1);
    // A hammer has width, so the partials with a node under it are weak but not absent.
    const Floats shape = sin_turns(number * timbre.strike_turns);
    return fma(shape, shape, 0.01F) * exp2(octaves * timbre.tilt) / number;
}

HEDDLE_DSP_INLINE Targets design(const Timbre& timbre, const Seats& seats) {
    const Floats octaves = partial_octaves(timbre.model, seats.partial) * timbre.stretch;
    const Course course(seats);
    const Floats detuning = course.offset * timbre.detune_octaves;
    // Detuning may carry a course a little past the top, but never to Nyquist.
    const Floats hertz = min(exp2(seats.octave + octaves + detuning), 0.48F * timbre.rate);
    const Floats decays_a_second =
        min(exp2(max(octaves, 0.0F) * timbre.damping) / timbre.decay, 200.0F);

    Targets targets;
    targets.identity = select(seats.taken, seats.name * max_resonators + seats.partial + 1, 0);
    targets.kept = exp2(decays_a_second * (-2 * octaves_in_60_db * timbre.seconds_a_frame));
    const Floats radius = sqrt(targets.kept);
    const Floats sine = sin_turns(hertz * (0.5F * timbre.seconds_a_frame));
    targets.stiffness = fma(4.0F * radius * sine, sine, (1.0F - radius) * (1.0F - radius));

    // With this gain it passes as much of a flat spectrum as an ideal band `power` hertz wide.
    const Floats power = select(seats.taken, partial_power(timbre, seats.partial, octaves), 0.0F);
    const Floats gain_squared =
        power * decays_a_second * fma(-sine, sine, 1.0F) * (8 * pi * width_of_one_second);
    targets.gain =
        sqrt(gain_squared) * course.amplitude * seats.excitation * timbre.seconds_a_frame;

    const Floats widths =
        hertz * detuning * (std::numbers::ln2 / width_of_one_second) / decays_a_second;
    const Floats music = music_corner_hertz / (hertz + music_corner_hertz);
    targets.loudness = power * course.power(widths) * music * seats.excitation;
    return targets;
}

}  // namespace heddle::bank
