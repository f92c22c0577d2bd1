// Finds the bells that, overlapping as they do, add up to the sliders. A lane is a band.
#pragma once

#include "common/dsp/matched.hpp"
#include "common/graphic_eq/description.hpp"

namespace heddle::graphic_eq {

struct Bells {
    Floats zero_damping, pole_damping;

    // Wider bells would bulge between two raised sliders, and narrower ones sag. Tall bells are
    // narrowed, which keeps their skirts nearly in proportion to their gain. That gain stays
    // within 28 dB.
    HEDDLE_DSP_INLINE static Bells with_gains(const Floats& gain_db) {
        const Floats damping = sqrt(fma(gain_db * gain_db, -0.0004F, 1.0F)) * 0.36F;
        const Floats root = db_to_gain(gain_db * 0.5F);
        return {damping * root, damping / root};
    }
};

// How the bands reach each other at one sample rate.
class Overlap {
public:
    HEDDLE_DSP void measure(double rate) {
        const int bands = sum(generate([&](int band) -> int {
            return band < band_count && centres_hz[band] < highest_centre * rate;
        }));
        bands_ = bands;
        each_lane([&](int lane) {
            shapes_[lane] = matched::bell_shape(centres_hz[min(lane, bands - 1)], rate);
        });
        const Floats units =
            generate([&](int lane) { return static_cast<float>(shapes_[lane].unit); });
        HEDDLE_NO_UNROLL
        for (int band = 0; band < bands; ++band) {
            const Floats x = units / broadcast(units, band);
            const Floats loss = fma(x, static_cast<float>(shapes_[band].tilt),
                                    static_cast<float>(shapes_[band].loss));
            // A band is infinitely near itself, and 10^12 is as good.
            nearness_[band].store(x * loss / max((x - 1.0F) * (x - 1.0F), 1e-12F));
        }
    }

    // The rest are too near Nyquist, or past it.
    HEDDLE_DSP_INLINE int bands() const { return bands_; }

    // Each round moves a band by its own error, less a share of its neighbours'. Four leave
    // 0.05 dB.
    HEDDLE_DSP_INLINE Bells fit(const Floats& sliders_db) const {
        const Mask present = lane_index() < bands();
        const auto step_for = [&](const Floats& error_db) {
            const Floats own = select(present, error_db, 0.0F);
            const Floats neighbours = shift_up<1>(own, 0.0F) + shift_down<1>(own, 0.0F);
            return select(present, fma(own, 1.217F, neighbours * -0.428F), 0.0F);
        };
        Floats gain_db = step_for(sliders_db);
        HEDDLE_NO_UNROLL
        for (int round = 1; round < 4; ++round) {
            gain_db += step_for(sliders_db - response_at_centres(Bells::with_gains(gain_db)));
        }
        return Bells::with_gains(gain_db);
    }

    // On the GPU, a lane can ask only for its own band.
    HEDDLE_DSP_INLINE svf::Design design(const Bells& bells, int band) const {
        return matched::factored(
            matched::bell(shapes_[band], bells.zero_damping[band], bells.pole_damping[band]));
    }

private:
    static constexpr double highest_centre = 0.46;  // of the rate, which admits 20 kHz at 44.1

    HEDDLE_DSP_INLINE Floats response_at_centres(const Bells& bells) const {
        const Floats zeros = bells.zero_damping * bells.zero_damping;
        const Floats poles = bells.pole_damping * bells.pole_damping;
        Floats numerator = 1.0F;
        Floats denominator = 1.0F;
        for (int band = 0; band < bands(); ++band) {
            const Floats nearness = nearness_[band].load();
            numerator *= fma(nearness, broadcast(zeros, band), 1.0F);
            denominator *= fma(nearness, broadcast(poles, band), 1.0F);
        }
        return gain_to_db(numerator / denominator) * 0.5F;
    }

    // Of a band to every centre. In an analogue filter it would be (f / f0 - f0 / f)^-2.
    Row<float> nearness_[band_count];
    matched::BellShape shapes_[lane_count];
    Uniform<int> bands_;
};

}  // namespace heddle::graphic_eq
