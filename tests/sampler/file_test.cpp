// Files of every kind, good and bad.
#include <cmath>
#include <fstream>
#include <random>

#include "tests/sampler/sampler.hpp"

namespace heddle::test {
namespace {

Sample tone(double hz) { return {sine(1, 4800, hz, usual_rate), usual_rate, 60, {{0, 4800}}}; }

TEST_CASE("a bad file is named with its cause, and the last good one plays on") {
    Sampler sampler(tone(100), {{"source", GENERATE(eight_bit, clean)}});
    const Take before = sampler.note(60, 0.05);
    const auto cut = sampler.write("cut.wav", tone(200));
    std::filesystem::resize_file(cut, 3000);
    const std::tuple<std::filesystem::path, int, std::string> cases[] = {
        {sampler.folder / "nowhere.wav", missing, "no such file"},
        {sampler.folder.write("empty.wav", ""), empty, "is empty"},
        {sampler.folder.write("words.wav", "Here is the sample you asked for."), unsupported,
         "audio format"},
        {cut, damaged, "truncated"},
        {sampler.write("nan.wav", {{{0, NAN, 0}}}), invalid, "NaN"},
        {sampler.write("wide.wav", {noise(9, 10)}), unsupported, "9 channels"}};
    for (const auto& [path, status, cause] : cases) {
        CAPTURE(path);
        CHECK(sampler.rig.load(path) == status);
        const std::string log = sampler.rig.log();
        CHECK(log.find(cause, log.find(path.string())) != std::string::npos);
        CHECK(peak_difference(sampler.note(60, 0.05).audio, before.audio) == 0);
    }
}

TEST_CASE("a new file fades the old notes out, and the next note plays it") {
    Sampler sampler({{"source", GENERATE(eight_bit, clean)}, {"cutoff", 1000}, {"release", 500}});
    sampler.note(43, 0.2);
    for (const double hz : {100, 150}) {
        sampler.rig.instance.send_file(sampler.write(std::to_string(hz) + ".wav", tone(hz)));
        Audio audio = sampler.rig.run(silence(1, 128));
        sampler.rig.instance.wait_for_worker();
        sampler.rig.instance.send_midi(9600, {0x90, 60, 127});
        const Channel rest = sampler.rig.run(silence(1, 19200))[0];
        audio[0].append_range(rest);
        const Take take{audio, usual_rate};
        CHECK(take.peak(0, 0.005) > 0.05);
        CHECK(take.roughness(0, 0.2) < 0.003);
        CHECK(take.peak(0.1, 0.2) == 0);
        CHECK(take.pitch(0.25, 0.4) == Approx(hz).epsilon(1e-3));
    }
}

TEST_CASE("the harmonics can be chosen over a file, and the log says why it is not heard") {
    Sampler sampler(tone(100), {{"source", harmonics}});
    CHECK(sampler.note(69, 0.1).pitch(0.02, 0.1) == Approx(440).epsilon(1e-3));
    CHECK(sampler.rig.log().contains("while Source is Harmonics"));
}

TEST_CASE("a saved state brings back the file and how it is played") {
    Sampler first(tone(300), {{"source", clean}, {"transpose", 7}});
    first.rig.instance.save_state(first.folder / "state");
    Sampler second;
    second.rig.instance.restore_state(first.folder / "state");
    const Take take = second.note(60, 0.1);
    CHECK(take.pitch(0.02, 0.1) == Approx(300 * std::exp2(7 / 12.0)).epsilon(1e-4));
    CHECK(peak_difference(take.audio, first.note(60, 0.1).audio) == 0);
}

TEST_CASE("the 8-bit memory mixes two channels, and further ones are left out with a note") {
    Sampler sampler({{sine(1, 9600, 200, usual_rate)[0], sine(1, 9600, 300, usual_rate)[0],
                      sine(1, 9600, 400, usual_rate)[0]}});
    const Take take = sampler.note(60, 0.15);
    CHECK(take.level(200, 0.05, 0.15, 1) == Approx(0.25).margin(0.002));
    CHECK(take.level(300, 0.05, 0.15, 0) == Approx(0.25).margin(0.002));
    CHECK(take.level(400, 0.05, 0.15) < 0.002);
    CHECK(sampler.rig.log().contains("2 of its 3 channels"));
}

TEST_CASE("the log says when the part of a file that fits the 8-bit memory is silent") {
    CHECK(Sampler({silence(1, 48000)}).rig.log().contains("0.68 s of it, which are silent"));
}

TEST_CASE("a float file on the scale of integers plays at full scale") {
    Sampler sampler({sine(1, 9600, 200, usual_rate, 32768)},
                    {{"source", GENERATE(eight_bit, clean)}});
    CHECK(sampler.note(60, 0.1).peak(0.02, 0.1) == Approx(1).margin(0.01));
}

TEST_CASE("any size of file, loop and setting gives a bounded sound, the same in any blocks") {
    std::mt19937 random(GENERATE(range(0, 40)));
    const auto one_of = [&](const std::vector<float>& all) { return all[random() % all.size()]; };
    const auto frames = static_cast<unsigned>(one_of({1, 2, 63, 129, 5000, 40000}));
    Sample sample{noise(1 + random() % 2, frames), one_of({1000, 44100, 768000}), random() % 128};
    if (const unsigned start = random() % frames; random() % 2 == 0) {
        sample.loop = {start, random() % 2 == 0 ? start + 1 : frames};
    }
    Values values{{"source", random() % 2},
                  {"sample_rate", one_of({4000, 48000})},
                  {"mode", random() % 3},
                  {"glide", one_of({0, 10})}};
    Score score;
    std::vector<Change> changes;
    for (std::size_t event = 0; event < 12; ++event) {
        score.push_back(on(event * 0.004, random() % 128));
        changes.push_back({event * 30, "loop", one_of({0, 1, 2, 3})});
        for (const char* symbol : {"start", "loop_start", "loop_end"}) {
            changes.push_back({event * 30, symbol, one_of({1, 2, 50, 128})});
        }
    }
    const double rate = one_of({8000, 48000, 384000});
    const auto in_blocks_of = [&](uint32_t block) {
        Sampler sampler(sample, values, rate);
        sampler.rig.next_block = [=] { return block; };
        return sampler.play(score, 0.06, changes).audio;
    };
    const Audio audio = in_blocks_of(512);
    CHECK(peak(audio) < 12 * 0.5);
    CHECK(peak_difference(audio, in_blocks_of(13)) == 0);
}

TEST_CASE("recordings in every format play at their own level", "[data][slow]") {
    for (const char* folder : {"audio", "formats"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(data_path(folder))) {
            if (entry.is_directory() || entry.path().filename() == "22-12-bit-per-sample.flac") {
                continue;
            }
            CAPTURE(entry.path());
            const Recording recording = read_audio(entry.path());
            const Channel& original = recording.audio[0];
            const double seconds = std::min(0.5, original.size() / recording.rate);
            for (const float source : {eight_bit, clean}) {
                Sampler sampler({{"source", source}, {"file_root", 0}, {"loop", no_loop}}, 96000);
                REQUIRE(sampler.rig.load(entry.path()) == ready);
                const Take take = sampler.note(60, 0.5);
                const double level = rms(std::span(original).first(seconds * recording.rate));
                CHECK((peak(take.audio) > 0) ==
                      ((source == clean ? level : peak(recording.audio)) > 0));
                CHECK(peak(take.audio) < 2 * peak(recording.audio));
                if (source == clean && seconds > 0.05 && level > 0) {
                    CHECK(to_db(rms(take.part(0, seconds)) / level) == Approx(0).margin(0.3));
                }
            }
        }
    }
}

}  // namespace
}  // namespace heddle::test
