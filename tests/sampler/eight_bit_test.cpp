// The 8-bit voice: its clock, its steps and its filter.
#include <cmath>
#include <numbers>
#include <set>

#include "tests/sampler/sampler.hpp"

namespace heddle::test {
namespace {

using std::numbers::pi;

TEST_CASE("every key of the harmonics is in tune to a tenth of a cent") {
    const double rate = GENERATE(44100, 96000);
    Sampler sampler({{"cutoff", 400}}, rate);
    for (int key = 21; key <= 127; ++key) {
        CAPTURE(rate, key);
        const double seconds = 0.05 + 4 / hz_of(key);
        const Take take = sampler.note(key, 2 * seconds);
        CHECK(cents_between(take.pitch(seconds, 2 * seconds), hz_of(key)) < 0.1);
    }
}

TEST_CASE("a saw's aliases are 70 dB under its fundamental, from C3 to C9") {
    const double rate = GENERATE(44100, 48000, 96000);
    Sampler sampler(saw(), rate);
    for (const int key : {48, 60, 67, 72, 79, 84, 91, 96, 101, 108, 113, 120}) {
        CAPTURE(rate, key);
        const Take take = sampler.note(key, 0.3);
        CHECK(to_db(worst_stray(take, hz_of(key)) / take.level(hz_of(key), 0.1, 0.3)) < -70);
    }
}

TEST_CASE("a low note has the images of a held sample, at the levels that theory gives") {
    // A file, since the filter of the harmonics cannot open this far.
    Sampler sampler({sine(1, 48000, 500, usual_rate)}, {{"sample_rate", 4000}});
    const Take take = sampler.note(60, 0.3);
    for (const double hz : {500, 3500, 4500, 7500, 8500, 11500, 15500, 19500}) {
        CAPTURE(hz);
        const double held = std::abs(std::sin(pi * hz / 4000) / (pi * hz / 4000));
        CHECK(to_db(take.level(hz, 0.1, 0.3)) == Approx(to_db(0.5 * held)).margin(0.5));
    }
}

TEST_CASE("the memory is read in flat steps, on a grid of 8 bits") {
    Sampler sampler({sine(1, 48000, 37, usual_rate)}, {{"sample_rate", 4000}, {"root", 48}}, 96000);
    const Take take = sampler.note(0, 1);  // so the clock is 250 Hz
    std::set<long> levels;
    for (int step = 1; step < 249; ++step) {
        const double level = take.audio[0][step * 384 + 300] / 0.5 * 127;
        CHECK(level == Approx(std::round(level)).margin(0.01));
        CHECK(take.audio[0][step * 384 + 150] / 0.5 * 127 == Approx(level).margin(0.01));
        levels.insert(std::lround(level));
    }
    CHECK(levels.size() > 100);
    CHECK(*levels.begin() == -127);
    CHECK(*levels.rbegin() == 127);
}

TEST_CASE("the memory holds 16,384 samples of a longer file, and ends without a click") {
    const float rate = GENERATE(16000.0F, 32000.0F);
    Sampler sampler({sine(1, 96000, 100, usual_rate)}, {{"sample_rate", rate}, {"cutoff", 2000}});
    const double end = 16384 / rate;
    const Take take = sampler.note(60, end + 0.1);
    CHECK(take.peak(end - 0.02, end - 0.01) == Approx(0.5).margin(0.01));
    CHECK(take.roughness(end - 0.02, end + 0.02) < 0.002);
    CHECK(take.peak(end + 0.05, end + 0.1) == 0);
    CHECK(sampler.rig.log().contains("set Source to Clean"));
}

TEST_CASE("the low-pass is a second-order Butterworth that follows the pitch") {
    const int key = GENERATE(36, 48, 60);
    const auto gain_at = [&](int harmonic, const Values& values) {
        const auto level = [&](const Values& changes) {
            return Sampler(saw(changes)).note(key, 0.3).level(harmonic * hz_of(key), 0.1, 0.3);
        };
        return to_db(level(values) / level({}));
    };
    const float fourth = 4 * hz_of(60);
    for (const int harmonic : {1, 4, 8, 16}) {
        CAPTURE(key, harmonic);
        CHECK(gain_at(harmonic, {{"cutoff", fourth}}) ==
              Approx(-10 * std::log10(1 + std::pow(harmonic / 4.0, 4))).margin(0.2));
    }
    CHECK(gain_at(4, {{"cutoff", fourth}, {"resonance", 1}}) == Approx(15).margin(0.2));
}

TEST_CASE("the filter stays bounded while its cutoff is thrown about at full resonance") {
    Score score{on(0, 60)};
    for (int turn = 0; turn < 600; ++turn) {
        score.push_back(cc(turn * 0.0007, 74, turn % 7 < 3 ? 0 : 127));
    }
    Sampler sampler(saw({{"resonance", 1}, {"cutoff", 3000}, {"timbre_cutoff", 60}}));
    CHECK(peak(sampler.play(score, 0.45).audio) < from_db(15) * harmonics_peak);
}

}  // namespace
}  // namespace heddle::test
