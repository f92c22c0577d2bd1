// The controls that change the response when it is loaded, and resampling.
#include <soxr.h>

#include <algorithm>
#include <numbers>
#include <sndfile.hh>

#include "tests/convolver/reference.hpp"
#include "tests/support/catch.hpp"

namespace heddle::test {
namespace {

constexpr double pi = std::numbers::pi;

// What two cardioids at 60 degrees to each side hear of Furse-Malham B-format.
Audio cardioids(const Audio& wxy) {
    const Audio front = weighted_sum({wxy[0]}, std::sqrt(0.5), {wxy[1]}, std::cos(pi / 3) / 2);
    return {weighted_sum(front, 1, {wxy[2]}, std::sin(pi / 3) / 2)[0],
            weighted_sum(front, 1, {wxy[2]}, -std::sin(pi / 3) / 2)[0]};
}

void check_sounds_like(Convolver& convolver, const Audio& response) {
    const Audio input = noise(2, response[0].size() + 3000, 9);
    convolver.reset();
    CHECK(error_db(convolver.render(input), convolve(input, response)) < accurate_db);
}

// The mean over frequencies that are evenly spaced in pitch.
double pink_gain_db(const Audio& response, double rate) {
    constexpr int points = 400;
    double power = 0;
    for (int point = 0; point < points; ++point) {
        const double hz = 20 * std::pow(800, (point + 0.5) / points);
        power += std::norm(response_at(response[0], hz, rate)) +
                 std::norm(response_at(response[1], hz, rate));
    }
    return to_db(std::sqrt(power / 2 / points));
}

// The worst change of gain in a third of an octave, from 40 Hz to 0.42 of the lower rate.
double level_change_db(const Channel& before, double before_rate, const Channel& after,
                       double after_rate) {
    const double top = 0.42 * std::min(before_rate, after_rate);
    double worst = 0;
    for (int band = 0; top * std::exp2(-band / 3.0) > 50; ++band) {
        double before_power = 0;
        double after_power = 0;
        for (int point = 0; point < 4; ++point) {
            const double hz = top * std::exp2(-(band + point / 4.0) / 3);
            before_power += std::norm(response_at(before, hz, before_rate));
            after_power += std::norm(response_at(after, hz, after_rate));
        }
        worst = std::max(worst, std::abs(to_db(std::sqrt(after_power / before_power))));
    }
    return worst;
}

// By soxr alone, with a second of silence before and a tenth after.
Audio resampled(const Recording& file, double rate, unsigned long phase) {
    const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ | phase, 0);
    const std::size_t frames = file.audio[0].size() + static_cast<std::size_t>(1.1 * file.rate);
    Audio result;
    for (const Channel& channel : delayed(slice(file.audio, 0, frames), file.rate)) {
        Channel& to = result.emplace_back(static_cast<std::size_t>(frames * rate / file.rate));
        soxr_oneshot(file.rate, rate, 1, channel.data(), channel.size(), nullptr, to.data(),
                     to.size(), nullptr, nullptr, &quality, nullptr);
    }
    return scaled(result, file.rate / rate);
}

long loudest_frame(const Channel& channel) {
    return std::ranges::max_element(channel, {}, [](float x) { return std::abs(x); }) -
           channel.begin();
}

// The response of the left input, to both outputs.
Audio from_the_left(Convolver& convolver, std::size_t frames) {
    convolver.reset();
    return convolver.render({impulse(1, frames)[0], Channel(frames)});
}

}  // namespace

TEST_CASE("Four channels follow the layout") {
    const Audio file = noise(4, 700);
    Convolver by_input(file, {});
    check_sounds_like(by_input, file);
    Convolver direct_first(file, {{"layout", 1}});
    check_sounds_like(direct_first, {file[0], file[2], file[3], file[1]});
    Convolver b_format(file, {{"layout", 2}});
    check_sounds_like(b_format, cardioids(file));
}

TEST_CASE("The layout leaves mono and stereo alone") {
    const Audio file = noise(GENERATE(1, 2), 700);
    Convolver convolver(file, {{"layout", GENERATE(1.0F, 2.0F)}});
    check_sounds_like(convolver, file);
}

TEST_CASE("A header that says B-format overrides the layout") {
    const TemporaryFolder folder;
    const int channels = GENERATE(3, 4);
    {
        SndfileHandle file((folder / "room.amb").string(), SFM_WRITE,
                           SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, channels, usual_rate);
        file.command(SFC_WAVEX_SET_AMBISONIC, nullptr, SF_AMBISONIC_B_FORMAT);
        file.write(noise(1, 1200)[0].data(), 1200);
    }
    Convolver convolver;
    convolver.use(folder / "room.amb");
    check_sounds_like(convolver, cardioids(read_audio(folder / "room.amb").audio));
}

TEST_CASE("Normalising is on at first, and keeps the loudness of pink noise") {
    const double rate = GENERATE(44100.0, 192000.0);
    const std::size_t paths = GENERATE(1, 2);
    const float level = GENERATE(1e-4F, 30.0F);
    const TemporaryFolder folder;
    Rig rig("convolver", {}, rate);
    rig.load(folder.write("room.wav", noise(paths, 2000, 1, level), usual_rate));
    CHECK(std::abs(pink_gain_db(rig.render(impulse(2, 10000)), rate)) < 1);
}

TEST_CASE("Normalising keeps the balance of the paths") {
    const Audio file{{0.4F}, {0.2F}, {0.1F}, {0.2F}};
    Convolver convolver(file, {{"normalize", 1}});
    // Each output then has, on average, the power of one input.
    check_sounds_like(convolver, scaled(file, std::sqrt(2 / 0.25)));
}

TEST_CASE("Trims, fades and reverse apply in that order") {
    const Audio file = noise(2, 4800);
    const float reverse = GENERATE(0.0F, 1.0F);
    Convolver convolver(file, {{"trim_start", 20},
                               {"trim_end", 25},
                               {"fade_in", 10},
                               {"fade_out", 50},
                               {"reverse", reverse},
                               {"live", GENERATE(0.0F, 1.0F)}});
    Audio expected = slice(file, 960, 2880);
    const auto rise = [](double share) { return std::pow(std::sin(pi / 2 * share), 2); };
    for (Channel& taps : expected) {
        for (int tap = 0; tap < 2880; ++tap) {
            taps[tap] *=
                rise(std::min((tap + 0.5) / 480, 1.0)) * rise(std::min((2879.5 - tap) / 1440, 1.0));
        }
        if (reverse > 0) {
            std::ranges::reverse(taps);
        }
    }
    check_sounds_like(convolver, expected);
}

TEST_CASE("The most that can be trimmed and faded still leaves a sound") {
    Convolver convolver(impulse(1, 1),
                        {{"trim_end", 99}, {"fade_in", 1000}, {"fade_out", 100}, {"normalize", 1}});
    const double level = peak(convolver.impulse_response(100));
    CHECK(level > 0);
    CHECK(level < 1.001);
}

TEST_CASE("Stretch moves an echo and keeps its level") {
    const float stretch = GENERATE(50.0F, 77.7F, 200.0F);
    Convolver convolver(delayed(impulse(1, 6000), 4000), {{"stretch", stretch}});
    const Channel output = convolver.impulse_response(13000)[0];
    CHECK(loudest_frame(output) == std::lround(40 * stretch));
    CHECK(std::abs(gain_db(output, 1000, usual_rate)) < 0.1);
}

TEST_CASE("Moving a control that shapes the response loads it again") {
    Audio file = noise(2, 2000);
    Convolver convolver(file, {});
    convolver.run(silence(2, 24000), {{1000, "reverse", 1}});
    for (Channel& taps : file) {
        std::ranges::reverse(taps);
    }
    check_sounds_like(convolver, file);
}

TEST_CASE("Resampling keeps the level, even of a response that starts at full height") {
    const double file_rate = GENERATE(8000.0, 44100.0, 47999.0, 192000.0);
    const double rate = GENERATE(22050.0, 48000.0, 96000.0);
    const std::size_t gap = GENERATE(0, 3, 40, 3000);
    const std::size_t taps = GENERATE(1, 300);
    CAPTURE(file_rate, rate, gap, taps);
    const Audio file = delayed(slice(noise(1, taps), 0, gap + taps), gap);
    Convolver convolver({}, rate);
    convolver.use(file, file_rate);
    const Audio output = convolver.impulse_response((gap + 3000) * rate / file_rate);
    CHECK(level_change_db(file[0], file_rate, output[0], rate) < 0.1);
}

TEST_CASE("Real responses are accurate at their own rate and at others", "[data]") {
    for (const auto& entry : std::filesystem::directory_iterator(data_path("ir"))) {
        Recording file = read_audio(entry.path());
        const bool b_format = entry.path().filename().string().contains("bformat");
        if (b_format) {
            file.audio = cardioids(file.audio);
        }
        for (const double rate : {44100.0, 96000.0}) {
            CAPTURE(entry.path(), rate);
            Convolver convolver({{"layout", b_format ? 2 : 0}, {"live", rate > usual_rate}}, rate);
            convolver.use(entry.path());
            convolver.split_at_random(1);
            if (rate == file.rate) {
                check_sounds_like(convolver, file.audio);
                continue;
            }
            const std::size_t frames = (file.audio[0].size() / file.rate + 0.05) * rate;
            const Channel heard = from_the_left(convolver, frames)[0];
            CHECK(level_change_db(file.audio[0], file.rate, heard, rate) < 0.1);

            // The linear-phase filter keeps the timing. The other is found by its peak.
            Audio expected = slice(resampled(file, rate, SOXR_LINEAR_PHASE), rate, frames);
            if (peak_difference({heard}, {expected[0]}) > 1e-3 * peak({heard})) {
                expected = resampled(file, rate, SOXR_MINIMUM_PHASE);
                const std::size_t start = loudest_frame(expected[0]) - loudest_frame(heard);
                expected = slice(expected, start, frames);
            }
            check_sounds_like(convolver, expected);
        }
    }
}

}  // namespace heddle::test
