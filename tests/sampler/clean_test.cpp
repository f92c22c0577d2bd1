// The clean mode.
#include <cmath>

#include "tests/sampler/sampler.hpp"

namespace heddle::test {
namespace {

const Values cleanly{{"source", clean}};

TEST_CASE("at its root and its own high rate, a stereo file comes out as it went in") {
    const Audio audio = noise(2, 30000);
    const Take take = Sampler({audio, 96000}, cleanly, 96000).note(60, 0.4);
    constexpr std::size_t attack = 12;
    CHECK(peak_difference(slice(take.audio, attack, 38000), slice(audio, attack, 38000)) < 1e-6);
}

TEST_CASE("a clean tone is in tune, level and 80 dB above all else at any key") {
    const auto [file_rate, rate] = GENERATE(table<double, double>(
        {{44100, 48000}, {48000, 44100}, {96000, 48000}, {22050, 96000}, {48000, 192000}}));
    for (const double share : {0.004, 0.1, 0.4}) {
        const double hz = share * file_rate;
        const unsigned frames = 1000;
        Sampler sampler({sine(1, frames, hz, file_rate), file_rate, 60, {{0, frames}}}, cleanly,
                        rate);
        for (const int key : {25, 48, 59, 60, 67, 76, 79, 90, 103, 115}) {
            CAPTURE(file_rate, rate, hz, key);
            const double heard = hz * hz_of(key) / hz_of(60);
            const Take take = sampler.note(key, 0.3);
            if (heard > 50 && heard < 19000) {
                CHECK(to_db(take.level(heard, 0.1, 0.3) / 0.5) == Approx(0).margin(0.05));
            }
            if (heard > 50 && heard < 2000) {
                CHECK(cents_between(take.pitch(0.1, 0.3), heard) < 0.05);
            }
            CHECK(to_db(worst_stray(take, heard) / 0.5) < -80);
        }
    }
}

TEST_CASE("a glide over five octaves and back has no seam") {
    Sampler sampler({sine(1, 4800, 30, usual_rate), usual_rate, 60, {{0, 4800}}},
                    {{"source", clean}, {"mode", 2}, {"glide", 300}});
    const Take take = sampler.play({on(0, 60), on(0.05, 120), off(0.45, 120)}, 0.9);
    CHECK(take.pitch(0.37, 0.45) == Approx(960).epsilon(1e-3));
    // What is left of a sine whose frequency changes slowly.
    const std::span<const float> x = take.part(0.01, 0.9);
    double worst = 0;
    for (std::size_t at = 4; at < x.size(); ++at) {
        worst = std::max(worst, std::abs(x[at] - 4.0 * x[at - 1] + 6.0 * x[at - 2] -
                                         4.0 * x[at - 3] + x[at - 4]));
    }
    CHECK(worst < 1.1 * 0.5 * std::pow(2 * std::numbers::pi * 960 / usual_rate, 4));
}

TEST_CASE("a file of ten minutes plays to its last second, and a longer one is refused") {
    constexpr double rate = 8000;
    Audio audio = silence(1, 599 * rate);
    const Channel ending = sine(1, frames_in(1, rate), 440, rate)[0];
    audio[0].append_range(ending);
    Sampler sampler({audio, rate}, {{"source", clean}, {"start", 128}}, rate);
    const double ends = 600.0 / 128;
    const Take take = sampler.note(60, ends + 0.1);
    CHECK(take.peak(0, ends - 1.01) == 0);
    CHECK(to_db(take.level(440, ends - 0.9, ends - 0.1) / 0.5) == Approx(0).margin(0.01));
    CHECK(take.peak(ends + 0.09, ends + 0.1) < 1e-6);

    audio[0].push_back(0);
    CHECK(sampler.rig.load(sampler.write("longer.wav", {audio, rate})) == too_large);
}

TEST_CASE("each of 128 clean voices sounds as it does alone") {
    Sampler sampler({noise(2, 9000), usual_rate, 60, {{3000, 8000}}},
                    {{"source", clean}, {"voices", 128}, {"volume", -20}});
    Score chord;
    Audio sum = silence(2, 1440);
    for (int key = 0; key < 128; ++key) {
        chord.push_back(on(0, key));
        const Audio alone = sampler.note(key, 0.03).audio;
        for (int channel = 0; channel < 2; ++channel) {
            std::ranges::transform(alone[channel], sum[channel], sum[channel].begin(), std::plus());
        }
    }
    CHECK(peak_difference(sampler.play(chord, 0.03).audio, sum) < 1e-5);
}

}  // namespace
}  // namespace heddle::test
