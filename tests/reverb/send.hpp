// The reverb as a send: nothing of the input is heard but what it makes of it.
#pragma once

#include <cmath>

#include "tests/reverb/acoustics.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace heddle::test {

inline constexpr float room = 0, chamber = 1, hall = 2, plate = 3;

inline Audio between(const Audio& audio, double from_seconds, double to_seconds) {
    return slice(audio, frames_in(from_seconds), frames_in(to_seconds - from_seconds));
}

// Noise, and then silence.
inline Audio burst(double noise_seconds, double seconds) {
    return slice(noise(2, frames_in(noise_seconds)), 0, frames_in(seconds));
}

inline Audio one_sided_impulse(std::size_t side, std::size_t frames) {
    Audio audio = silence(2, frames);
    audio[side][0] = 1;
    return audio;
}

struct Send : Rig {
    explicit Send(Values values = {}, double rate = usual_rate)
        : Rig("reverb", wet(std::move(values)), host::Options{.rate = rate, .period = 2048}) {}

private:
    static Values wet(Values values) {
        values.insert({{"mix", 100}, {"predelay", 0}});
        return values;
    }
};

// Left to left, left to right, right to left and right to right.
inline Audio responses(Rig&& rig, std::size_t frames) {
    Audio all;
    for (const std::size_t side : {0, 1}) {
        rig.reset();
        const Audio pair = rig.render(one_sided_impulse(side, frames));
        all.insert(all.end(), pair.begin(), pair.end());
    }
    return all;
}

}  // namespace heddle::test
