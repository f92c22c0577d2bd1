// What the bank's tests measure, and the signals that they use.
#pragma once

#include <cmath>
#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace heddle::test {

inline constexpr double pi = std::numbers::pi;
inline constexpr double nepers_in_60_db = 3 * std::numbers::ln10;

// The complex amplitude of a tone, through a window whose leakage falls very fast.
inline std::complex<double> tone_in(std::span<const float> samples, double hz, double rate) {
    const auto size = static_cast<double>(samples.size());
    std::complex<double> sum = 0;
    std::complex<double> turn = 1;
    std::complex<double> arch = 1;
    const std::complex<double> turn_step = std::polar(1.0, -2 * pi * hz / rate);
    const std::complex<double> arch_step = std::polar(1.0, pi / size);
    for (const float sample : samples) {
        const double squared = arch.imag() * arch.imag();
        sum += turn * (sample * squared * squared * squared);
        turn *= turn_step;
        arch *= arch_step;
    }
    return sum * (2 / (size * 5 / 16));
}

struct Partial {
    double cents;  // from the frequency that was expected
    double decay;  // seconds to fall by 60 dB
    double db;
};

// Between two equal windows, a free resonance is multiplied by a power of its pole.
inline Partial partial_at(std::span<const float> ringing, double hz, double rate) {
    const std::size_t gap = ringing.size() / 4;
    const double seconds = static_cast<double>(gap) / rate;
    const std::complex<double> early = tone_in(ringing.first(ringing.size() - gap), hz, rate);
    const std::complex<double> late = tone_in(ringing.subspan(gap), hz, rate);
    const std::complex<double> change = late / early * std::polar(1.0, -2 * pi * hz * seconds);
    return {1200 * std::log2(1 + std::arg(change) / (2 * pi * seconds * hz)),
            -nepers_in_60_db * seconds / std::log(std::abs(change)), to_db(std::abs(early))};
}

// The left channel's response to an impulse.
inline Channel strike(Rig& rig, double seconds, double rate = 48000) {
    return rig.render(impulse(2, frames_in(seconds, rate)))[0];
}

inline Values with(Values values, const Values& defaults) {
    values.insert(defaults.begin(), defaults.end());
    return values;
}

}  // namespace heddle::test
