// Segments, loops and the root note.
#include <cmath>

#include "tests/sampler/sampler.hpp"

namespace heddle::test {
namespace {

// Both modes have 128 segments of 8 ms in this file. Its level says which one is playing.
Sample numbered_segments() {
    Sample sample{silence(1, 16384), 16000};
    for (int frame = 0; frame < 16384; ++frame) {
        sample.audio[0][frame] = static_cast<float>(frame >> 7) / 127;
    }
    sample.audio[0][0] = 0.5F;  // so that the low segments are no lead-in
    return sample;
}

std::vector<int> segments_played(Values values, std::size_t count) {
    values.emplace("sample_rate", 16000);
    const Take take = Sampler(numbered_segments(), values).note(60, 0.008 * count);
    std::vector<int> segments(count);
    for (std::size_t index = 0; index < count; ++index) {
        segments[index] = 1 + std::lround(take.audio[0][384 * index + 300] * 127);
    }
    return segments;
}

TEST_CASE("a note starts at its segment, and loops forwards or back and forth") {
    const float source = GENERATE(eight_bit, clean);
    const auto played = [&](float loop, float start, float first, float last) {
        return segments_played({{"source", source},
                                {"loop", loop},
                                {"start", start},
                                {"loop_start", first},
                                {"loop_end", last}},
                               10);
    };
    CAPTURE(source);
    CHECK(played(forward, 3, 5, 7) == std::vector{3, 4, 5, 6, 7, 5, 6, 7, 5, 6});
    CHECK(played(forward, 3, 7, 5) == played(forward, 3, 5, 7));
    CHECK(played(forward, 99, 7, 8) == std::vector{8, 7, 8, 7, 8, 7, 8, 7, 8, 7});
    CHECK(played(back_and_forth, 4, 5, 7) == std::vector{4, 5, 6, 7, 7, 6, 5, 5, 6, 7});
    CHECK(played(no_loop, 3, 5, 7) == std::vector{3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    CHECK(played(automatic, 3, 5, 7) == played(no_loop, 3, 5, 7));
}

TEST_CASE("the harmonics go back and forth by whole cycles, or end after 128") {
    const Take looping = Sampler({{"loop_start", 3}, {"loop_end", 5}}).note(57, 0.3);
    CHECK(looping.level(220, 0.1, 0.3) == Approx(harmonics_peak).epsilon(0.01));
    CHECK(to_db(worst_stray(looping, 220)) < -90);

    const Take once = Sampler({{"loop", no_loop}}).note(69, 0.4);
    CHECK(once.peak(127 / 440.0, 128 / 440.0) == Approx(harmonics_peak).epsilon(0.01));
    CHECK(once.peak(129 / 440.0, 0.4) < 1e-4);
    CHECK(once.peak(0.35, 0.4) == 0);
}

TEST_CASE("a clean loop between unlike places has no click") {
    Sampler sampler({sine(1, 12800, 103, usual_rate)},
                    {{"source", clean}, {"loop", forward}, {"loop_start", 20}, {"loop_end", 40}});
    const Take take = sampler.note(60, 0.5);
    CHECK(take.peak(0.4, 0.5) > 0.49);
    CHECK(take.roughness(0.01, 0.5) < 0.005);
}

TEST_CASE("a file's own loop repeats in tune and without a seam, however short it is") {
    const float source = GENERATE(eight_bit, clean);
    const auto [intro, cycle, cycles] =
        GENERATE(table<unsigned, unsigned, unsigned>({{0, 61, 1}, {1000, 109, 7}, {9, 100, 700}}));
    const double hz = 44100.0 / cycle;
    Audio audio = sine(1, intro + cycle * cycles, hz, 44100);
    audio[0].resize(audio[0].size() + 500, 0.4F);  // which must never be heard
    Sampler sampler({audio, 44100, 60, {{intro, intro + cycle * cycles}}},
                    {{"source", source}, {"cutoff", 3000}});
    for (const int key : {60, 98}) {
        CAPTURE(source, cycle, key);
        const double heard = hz * hz_of(key) / hz_of(60);
        const Take take = sampler.note(key, 0.3);
        CHECK(cents_between(take.pitch(0.1, 0.3), heard) < 0.1);
        CHECK(to_db(worst_stray(take, heard) / 0.5) < (source == clean ? -80 : -45));
    }
    sampler.rig.instance.set("loop", no_loop);
    CHECK(sampler.note(96, 0.3).peak(0.25, 0.3) == 0);
}

TEST_CASE("a loop that the 8-bit memory cannot hold is left out, and the log says so") {
    Sampler sampler({sine(1, 48000, 100, 8000), 8000, 60, {{8000, 48000}}});
    CHECK(sampler.note(72, 0.5).peak(0.45, 0.5) == 0);
    CHECK(sampler.rig.log().contains("0.68 s of it and not its loop"));
}

TEST_CASE("an AIFF file's instrument chunk gives the root and the loop", "[data]") {
    // Its root is 60, and its markers are at frames 10 and 130 of 44.1 kHz.
    Sampler sampler({{"source", GENERATE(eight_bit, clean)}, {"root", 50}, {"cutoff", 2000}});
    REQUIRE(sampler.rig.load(data_path("formats/aiff/aiff-chunk-inst.aiff")) == ready);
    const Take take = sampler.note(60, 0.3);
    const double loop_hz = 44100.0 / 120;
    CHECK(take.level(loop_hz, 0.1, 0.3) > 0.05);
    CHECK(worst_stray(take, loop_hz) < 0.005);
}

TEST_CASE("the root note comes from the file if it has one and may, and else from the control") {
    const float source = GENERATE(eight_bit, clean);
    const auto key_of_440 = [&](std::optional<int> root, float file_root) {
        Sampler sampler(
            {sine(1, 24000, 440, usual_rate), usual_rate, root},
            {{"source", source}, {"root", 50}, {"cutoff", 2000}, {"file_root", file_root}});
        return 60 + 69 - note_of(sampler.note(60, 0.2).pitch(0.05, 0.2));
    };
    CHECK(key_of_440(71, 1) == Approx(71).margin(0.01));
    CHECK(key_of_440(71, 0) == Approx(50).margin(0.01));
    CHECK(key_of_440({}, 1) == Approx(50).margin(0.01));
}

}  // namespace
}  // namespace heddle::test
