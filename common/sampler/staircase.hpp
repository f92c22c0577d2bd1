// Band-limits a signal that holds each value until the next, however many steps fall in a sample.
//
// Each step becomes the integral of a B-spline. What that lacks of a sharp step is a polynomial in
// the step's age, so the steps of one sample need only add up the powers of their ages.
#pragma once

#include "common/lanes/columns.hpp"

namespace heddle::sampler {

// In samples. At 88.2 kHz, it takes 57 dB or more from whatever would alias below 20 kHz.
inline constexpr int step_width = 5;

struct StepShape {
    float lack[step_width][step_width + 1];  // by samples since the step, and by power of its age
};

constexpr StepShape make_step_shape() {
    const auto term = [](double base, int power) {  // base^power / power!
        double result = 1;
        for (int factor = 1; factor <= power; ++factor) {
            result *= base / factor;
        }
        return result;
    };
    StepShape shape{};
    for (int sample = 0; sample < step_width; ++sample) {
        for (int power = 0; power <= step_width; ++power) {
            double total = power == 0 ? -1 : 0;
            double weight = 1;  // binomial coefficients of alternating sign
            for (int knot = 0; knot <= sample; ++knot) {
                total += weight * term(sample - knot, step_width - power) * term(1, power);
                weight *= static_cast<double>(knot - step_width) / (knot + 1);
            }
            shape.lack[sample][power] = static_cast<float>(total);
        }
    }
    return shape;
}

HEDDLE_TABLE StepShape step_shape = make_step_shape();

class Staircase {
public:
    struct State {
        Row<float> held, owed[step_width], past[2];
    };

    // The steps within one sample.
    class Steps {
    public:
        HEDDLE_DSP_INLINE Steps() {
            HEDDLE_UNROLL
            for (Floats& moment : moments_) {
                moment = 0.0F;
            }
        }

        // `age` is from 0 to 1.
        HEDDLE_DSP_INLINE void add(Floats height, const Floats& age) {
            HEDDLE_UNROLL
            for (Floats& moment : moments_) {
                moment += height;
                height *= age;
            }
        }

    private:
        friend Staircase;
        Floats moments_[step_width + 1];
    };

    HEDDLE_DSP_INLINE explicit Staircase(const State& state)
        : held(state.held.load()), past_{state.past[0].load(), state.past[1].load()} {
        HEDDLE_UNROLL
        for (int sample = 0; sample < step_width; ++sample) {
            owed_[sample] = state.owed[sample].load();
        }
    }

    HEDDLE_DSP_INLINE void soften(const Steps& steps) {
        HEDDLE_UNROLL
        for (int sample = 0; sample < step_width; ++sample) {
            HEDDLE_UNROLL
            for (int power = 0; power <= step_width; ++power) {
                owed_[sample] =
                    fma(steps.moments_[power], step_shape.lack[sample][power], owed_[sample]);
            }
        }
    }

    // `added` must be smooth already.
    HEDDLE_DSP_INLINE Floats next(const Floats& added) {
        // Gives back what the spline takes from the top octave, to within 0.4 dB.
        constexpr float lift = 0.28F;
        const Floats smooth = held + added + owed_[0];
        HEDDLE_UNROLL
        for (int sample = 1; sample < step_width; ++sample) {
            owed_[sample - 1] = owed_[sample];
        }
        owed_[step_width - 1] = 0.0F;
        const Floats output = fma(smooth + past_[1], -lift, past_[0] * (1 + 2 * lift));
        past_[1] = past_[0];
        past_[0] = smooth;
        return output;
    }

    HEDDLE_DSP_INLINE void store(State& state, const Mask& which) const {
        assign(state.held, which, held);
        assign(state.past[0], which, past_[0]);
        assign(state.past[1], which, past_[1]);
        HEDDLE_UNROLL
        for (int sample = 0; sample < step_width; ++sample) {
            assign(state.owed[sample], which, owed_[sample]);
        }
    }

    Floats held;  // the value after the last step

private:
    // NOLINTNEXTLINE(modernize-use-default-member-init): from the constructor's arguments
    Floats owed_[step_width], past_[2];
};

}  // namespace heddle::sampler
