// What keys and controllers do to every source. The rest of MIDI is tested with the ladder.
#include <cmath>
#include <random>

#include "tests/sampler/sampler.hpp"

namespace heddle::test {
namespace {

// A steady cosine at the pitch of its key, from each source in turn.
Sampler each_source(Values values) {
    const float source = GENERATE(eight_bit, clean, harmonics);
    UNSCOPED_INFO("source " << source);
    values.emplace("source", source);
    const Audio sound = slice(sine(1, 5000, 440, 44000, harmonics_peak), 25, 4400);
    return Sampler({sound, 44000, 69, {{0, 4400}}}, values);
}

TEST_CASE("a sampled note begins at its own sample") {
    Sampler sampler = each_source({});
    for (const int frame : {0, 1, 31, 32, 127, 1000, 1037}) {
        const Channel heard = sampler.play({on(frame / usual_rate, 69)}, 0.03).audio[0];
        CHECK(std::ranges::find_if(heard, [](float x) { return x != 0; }) - heard.begin() == frame);
    }
}

TEST_CASE("the envelope takes its times, and ends in exact silence") {
    Sampler sampler =
        each_source({{"attack", 100}, {"decay", 300}, {"sustain", 50}, {"release", 200}});
    const Take take = sampler.play({on(0, 93), off(0.6, 93)}, 1.1);
    const auto level = [&](double at) {
        return take.peak(at - 0.001, at + 0.001) / harmonics_peak;
    };
    CHECK(level(0.05) == Approx(1.5 * (1 - 1 / std::sqrt(3))).margin(0.02));
    CHECK(level(0.1) == Approx(1).margin(0.02));
    CHECK(level(0.2) == Approx(0.55).margin(0.02));
    CHECK(level(0.55) == Approx(0.5).margin(0.01));
    CHECK(to_db(level(0.8) / 0.5) == Approx(-60).margin(0.6));
    CHECK(take.peak(1, 1.1) == 0);
}

TEST_CASE("vibrato has its depth, rate and rise, and the wheel adds to it") {
    Sampler sampler = each_source(
        {{"vibrato", 100}, {"vibrato_rate", 2}, {"vibrato_rise", 250}, {"cutoff", 1000}});
    const Take take = sampler.play({on(0, 81), cc(1, 1, 127)}, 1.2);
    const auto swing = [&](double at) { return note_of(take.pitch(at - 0.005, at + 0.005)) - 81; };
    CHECK(swing(0.125) == Approx(0.5).margin(0.02));
    CHECK(swing(0.375) == Approx(-1).margin(0.02));
    CHECK(swing(0.5) == Approx(0).margin(0.02));
    CHECK(swing(0.625) == Approx(1).margin(0.02));
    CHECK(swing(1.125) == Approx(1.5).margin(0.02));
}

TEST_CASE("glide, bend, transpose and tune add up") {
    Sampler sampler = each_source(
        {{"mode", 2}, {"glide", 200}, {"transpose", 5}, {"tune", -30}, {"cutoff", 1000}});
    const Take take = sampler.play({on(0, 64), on(0.1, 76), bend(0.4, 8191)}, 0.5);
    CHECK(note_of(take.pitch(0.02, 0.1)) == Approx(68.7).margin(0.01));
    CHECK(note_of(take.pitch(0.195, 0.205)) == Approx(74.7).margin(0.1));
    CHECK(note_of(take.pitch(0.45, 0.5)) == Approx(82.7).margin(0.01));
}

TEST_CASE("velocity and pressure set the level") {
    Sampler sampler = each_source({{"velocity_level", 100}, {"pressure_level", 6}});
    const Take take = sampler.play({on(0, 69, 64), {0.1, 0xa0, 69, 127}}, 0.2);
    const double soft = harmonics_peak * std::pow(64 / 127.0, 2);
    CHECK(take.level(440, 0.02, 0.1) == Approx(soft).epsilon(0.01));
    CHECK(take.level(440, 0.14, 0.2) == Approx(soft * from_db(6)).epsilon(0.01));
}

TEST_CASE("velocity, pressure and timbre each move the sampler's cutoff") {
    const auto heard = [](float cutoff, const Score& score) {
        Sampler sampler({{"cutoff", cutoff}, {"velocity_level", 0}, {"pressure_level", 0}});
        return sampler.play(score, 0.1).level(hz_of(60), 0.04, 0.1);
    };
    const double at_corner = harmonics_peak / std::numbers::sqrt2;
    const float corner = hz_of(60);
    CHECK(heard(corner * 2, {on(0, 60, 1)}) == Approx(at_corner).epsilon(0.02));
    CHECK(heard(corner / 2, {on(0, 60), {0, 0xd0, 127, 0}}) == Approx(at_corner).epsilon(0.02));
    CHECK(heard(corner * 8, {on(0, 60), cc(0, 74, 0)}) == Approx(at_corner).epsilon(0.02));
}

TEST_CASE("two voices in unison lie on either side, in pitch and in space") {
    Sampler sampler = each_source({{"unison", 2}, {"unison_detune", 100}, {"spread", 100}});
    Take take = sampler.note(81, 0.2);
    const double left = note_of(take.pitch(0.05, 0.2)) - 81;
    std::swap(take.audio[0], take.audio[1]);
    CHECK(std::abs(left) == Approx(1).margin(0.01));
    CHECK(note_of(take.pitch(0.05, 0.2)) - 81 == Approx(-left).margin(0.01));
}

TEST_CASE("Mono starts the sound again for each note, without a click") {
    Audio fading = sine(1, 24000, 100, usual_rate);
    for (int frame = 0; frame < 24000; ++frame) {
        fading[0][frame] *= 1 - frame / 24000.0F;
    }
    Sampler sampler({fading},
                    {{"source", GENERATE(eight_bit, clean)}, {"mode", 1}, {"cutoff", 2000}});
    const Take take = sampler.play({on(0, 60), on(0.2525, 61)}, 0.3);
    CHECK(take.peak(0.24, 0.25) < 0.27);
    CHECK(take.peak(0.27, 0.28) > 0.45);
    CHECK(take.roughness(0.01, 0.3) < 0.005);
}

TEST_CASE("all of 128 voices sound, and one more steals the oldest without a click") {
    Sampler sampler =
        each_source({{"voices", 128}, {"release", 500}, {"velocity_level", 100}, {"cutoff", 4000}});
    Score score{on(0, 45)};
    for (int voice = 0; voice < 127; ++voice) {
        score.push_back(on(0, 52 + voice / 16 * 2, 1, voice % 16));
    }
    score.push_back(on(0.3, 36, 1));
    const Take take = sampler.play(score, 0.6);
    CHECK(take.level(110, 0.05, 0.3) == Approx(harmonics_peak).epsilon(0.01));
    CHECK(take.level(110, 0.35, 0.6) < 1e-6);
    const double softest = harmonics_peak / (127 * 127);
    for (int key = 52; key <= 66; key += 2) {
        CHECK(take.level(hz_of(key), 0.35, 0.6) / softest ==
              Approx(key < 66 ? 16 : 15).margin(0.4));
    }
    CHECK(take.roughness(0.29, 0.32) < 0.003);
}

TEST_CASE("no sampled note sticks after a random run of notes, repeats and pedal") {
    std::mt19937 random(GENERATE(1, 2, 3));
    Sampler sampler = each_source({{"voices", 1 + random() % 40}, {"mode", random() % 3}});
    Score score;
    for (int event = 0; event < 400; ++event) {
        const double seconds = event * 0.0005;
        const int key = 50 + random() % 24;
        const int kind = random() % 8;
        score.push_back(kind < 4   ? on(seconds, key)
                        : kind < 7 ? off(seconds, key)
                                   : pedal(seconds, key % 2 == 0));
    }
    for (int key = 50; key < 74; ++key) {
        score.push_back(off(0.2, key));
    }
    const Take take = sampler.play(score + Score{pedal(0.2, false)}, 0.3);
    CHECK(take.peak(0.1, 0.2) > 0.1);
    CHECK(take.peak(0.25, 0.3) == 0);
}

TEST_CASE("there are 16 presets or more, each its own sound, and none clips a chord") {
    std::set<Audio> sounds;
    for (const host::Preset& preset : world().find("sampler").presets()) {
        CAPTURE(preset.label);
        Rig rig("sampler");
        rig.instance.apply_preset(preset.label);
        const Take take = play(rig, {on(0, 48), on(0, 55), on(0, 60), on(0, 64)}, 0.7);
        CHECK(peak(take.audio) > 0.1);
        CHECK(peak(take.audio) < 1);
        sounds.insert(take.audio);
    }
    CHECK(sounds.size() >= 16);
}

}  // namespace
}  // namespace heddle::test
