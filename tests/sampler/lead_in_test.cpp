// The 8-bit memory is not spent on the quiet start of a file.
#include "tests/sampler/sampler.hpp"

namespace heddle::test {
namespace {

// A hum at -40 dB, and then half a second of the same 100 Hz at full level.
Audio late_tone(std::size_t lead_in) {
    Audio audio = sine(1, lead_in + 24000, 100, usual_rate);
    for (std::size_t frame = 0; frame < lead_in; ++frame) {
        audio[0][frame] *= 0.01F;
    }
    return audio;
}

TEST_CASE("the 8-bit memory begins 10 ms before the sound, and Clean at the start of the file") {
    const Sample sample{late_tone(48000)};
    Sampler sampler(sample, {{"sample_rate", GENERATE(8000.0F, 24000.0F)}});
    const Take take = sampler.note(60, 0.5);
    CHECK(take.peak(0, 0.009) < 0.01);
    CHECK(take.peak(0.01, 0.02) == Approx(0.5).margin(0.02));
    CHECK(take.peak(0.48, 0.5) == Approx(0.5).margin(0.02));
    CHECK(sampler.rig.log().contains("lead-in of 0.99 s is skipped"));
    CHECK(Sampler(sample, {{"source", clean}}).note(60, 0.5).peak(0, 0.5) < 0.01);
}

TEST_CASE("a file's own loop moves with the skipped lead-in, and so can lie late in the file") {
    Audio audio = late_tone(240000);
    audio[0].resize(audio[0].size() + 4800, 0.9F);  // which must never be heard
    Sampler sampler({audio, usual_rate, 60, {{259200, 264000}}}, {{"cutoff", 3000}});
    const Take take = sampler.note(60, 1);
    CHECK(take.peak(0.01, 1) == Approx(0.5).margin(0.02));
    CHECK(take.level(100, 0.5, 1) == Approx(0.5).margin(0.01));
}

TEST_CASE("a loop that starts in the lead-in is kept whole") {
    Sampler sampler({late_tone(14400), usual_rate, 60, {{9600, 19200}}});
    const Take take = sampler.note(60, 0.65);
    for (const double turn : {0.0, 0.2, 0.4}) {
        CHECK(take.peak(turn + 0.01, turn + 0.09) < 0.01);
        CHECK(take.peak(turn + 0.11, turn + 0.19) == Approx(0.5).margin(0.02));
    }
}

TEST_CASE("speech that starts late is heard at once", "[data]") {
    const auto path = data_path("audio/speech.wav");
    Sampler sampler({{"source", eight_bit}});
    REQUIRE(sampler.rig.load(path) == ready);
    CHECK(sampler.note(60, 0.25).peak(0, 0.25) > 0.1 * peak(read_audio(path).audio));
}

}  // namespace
}  // namespace heddle::test
