// Recordings as the bank's file, and the command that writes their fit.
#include <random>

#include "tests/bank/band_decay.hpp"
#include "tests/bank/tables.hpp"
#include "tests/tools/sandbox.hpp"

namespace heddle::test {
namespace {

struct Command : Sandbox {
    Command() { environment.push_back("LV2_PATH=" + heddle_folder()); }
};

// From where it first comes within 20 dB of its peak.
Channel attack_of(const Audio& audio) {
    Channel mid = audio[0];
    if (audio.size() == 2) {
        std::ranges::transform(mid, audio[1], mid.begin(), std::plus());
    }
    const double threshold = peak({mid}) / 10;
    mid.erase(mid.begin(),
              std::ranges::find_if(mid, [&](float x) { return std::abs(x) >= threshold; }));
    return mid;
}

void check_decay(const std::filesystem::path& file, const Recording& recording, int biquads = 3) {
    const Channel recorded = attack_of(recording.audio);
    Rig rig("bank", {{"guard", 0}}, recording.rate);
    REQUIRE(rig.load(file) == static_cast<int>(FileStatus::ready));
    const Channel played = rig.render(impulse(2, recorded.size()))[0];
    const std::vector<DecayError> errors = decay_errors(recorded, played, recording.rate, biquads);
    CHECK(errors.size() >= 3);
    for (const DecayError& error : errors) {
        CAPTURE(file, error.centre);
        CHECK(error.db < 3);
    }
}

void check_modes(const std::string& table, const std::vector<double>& frequencies, double cents) {
    for (const double hz : frequencies) {
        double nearest = 1200;
        std::istringstream lines(table);
        for (std::string line; std::getline(lines, line);) {
            if (line.ends_with(",mode")) {
                nearest = std::min(nearest, std::abs(1200 * std::log2(std::stod(line) / hz)));
            }
        }
        CAPTURE(hz);
        CHECK(nearest < cents);
    }
}

const std::vector<double> bar_modes{311.7, 859.2, 1684.4, 2784.3};

// After some silence: a click, four modes, and a rattle that swells and fades.
Recording struck_bar() {
    constexpr double rate = 16000;
    Channel samples = noise(1, frames_in(1.2, rate), 3)[0];
    for (std::size_t frame = 0; frame < samples.size(); ++frame) {
        const double time = static_cast<double>(frame) / rate;
        double value =
            samples[frame] * (std::exp(-time / 0.004) + 3 * time * std::exp(-time / 0.08));
        for (const double hz : bar_modes) {
            value += 0.2 * std::sin(2 * pi * hz * time) * std::exp(-time * std::sqrt(hz) / 4);
        }
        samples[frame] = static_cast<float>(value);
    }
    samples.insert(samples.begin(), 1000, 0);
    return {{samples}, rate};
}

}  // namespace

TEST_CASE("the fit of the bell has its partials and its decay", "[data][slow]") {
    const std::filesystem::path bell = data_path("audio/bell.flac");
    const Command command;
    REQUIRE(command.heddle({"fit", bell, "bell.csv"}).status == 0);
    check_modes(command.read_text("bell.csv"), {1309.3, 1343.6, 3621.0, 6738.3}, 2);
    // Its weak bands lie beside strong partials, so the meter's steepness matters.
    for (const int biquads : {3, 4, 8}) {
        CAPTURE(biquads);
        check_decay(command.path("bell.csv"), read_audio(bell), biquads);
    }
}

TEST_CASE("the fits of a chord and of rooms decay as they do", "[data][slow]") {
    const std::filesystem::path file =
        data_path(GENERATE("audio/guitar-chord.flac", "ir/office-truestereo-16k-f32.wav",
                           "ir/auditorium-rymer-bformat-96k-s24.wav"));
    check_decay(file, read_audio(file));
}

TEST_CASE("a slap over faint hiss is fitted up to its highest band", "[slow]") {
    constexpr double rate = 48000, slap = 60;
    Channel samples = noise(1, frames_in(0.75), 5, 0.5F)[0];
    for (double frame = 0; float& sample : samples) {
        const double envelope = 3e-4 + (frame < slap ? 0 : std::exp((slap - frame) / 20));
        const double skin = 0.1 * std::sin(2 * pi * 500 * frame / rate) * std::exp(-frame / 2000);
        sample = static_cast<float>(sample * envelope + skin);
        ++frame;
    }
    const TemporaryFolder folder;
    check_decay(folder.write("slap.wav", {samples}, rate), {{samples}, rate});
}

TEST_CASE("the command writes the fit that the bank makes of a recording") {
    const Recording bar = struck_bar();
    TableRig rig;
    const std::filesystem::path file = rig.folder.write("bar.wav", bar.audio, bar.rate);
    check_decay(file, bar);

    const Command command;
    REQUIRE(command.heddle({"fit", file, "bar.csv"}).status == 0);
    check_modes(command.read_text("bar.csv"), bar_modes, 0.5);
    const Audio input = noise(2, 4000, 1, 0.05F);
    const Audio from_table = rig.play(command.read_text("bar.csv")).render(input);
    rig.load(file);
    CHECK(peak_difference(rig.render(input), from_table) == 0);
    CHECK(peak(from_table) > 0.001);

    // Only the recording is guarded.
    const Audio loud = sine(2, 24000, *std::begin(bar_modes), rig.rate, 4);
    const double guarded = peak(slice(rig.render(loud), 12000, 12000));
    CHECK(guarded < 1.25);
    CHECK(peak(rig.play(command.read_text("bar.csv")).render(loud)) > 2 * guarded);
}

TEST_CASE("any short or odd recording gives a finite sound or a refusal", "[slow]") {
    TableRig rig;
    const double rate = GENERATE(1000, 8000, 192000);
    for (const Audio& audio : {impulse(1, 1), impulse(2, 3000, 1e6F), noise(3, 40),
                               noise(1, 3000, 1, 1e-7F), sine(1, 3000, rate * 0.499, rate),
                               sine(2, 3000, rate / 8, rate), Audio{Channel(3000, 0.5F)}}) {
        CAPTURE(rate, audio.size(), audio[0].size(), audio[0].back());
        const int status =
            rig.load(rig.folder.write(std::to_string(++rig.files) + ".wav", audio, rate));
        CAPTURE(rig.log());
        CHECK((status == static_cast<int>(FileStatus::ready) ||
               status == static_cast<int>(FileStatus::empty)));
        CHECK(peak(rig.render(noise(2, 2000))) < 2);
    }
}

TEST_CASE("the command says why it cannot fit, and harms no file", "[slow]") {
    const Command command;
    command.write("noise.wav", Sound::noise(400, 1));
    command.write("silent.wav", Sound{.samples = std::vector<float>(400)});
    command.write_text("old.csv", "mine");
    const auto refuses = [&](const Sandbox::Words& words, const std::string& cause) {
        const Outcome outcome = command.heddle(words);
        CAPTURE(words, outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.err.contains(cause));
    };
    refuses({"fit", "absent.wav", "new.csv"}, "cannot fit absent.wav");
    refuses({"fit", "old.csv", "new.csv"}, "cannot fit old.csv");
    refuses({"fit", "silent.wav", "old.csv", "--force"}, "it is silent");
    refuses({"fit", "noise.wav", "old.csv"}, "--force");
    refuses({"fit", "noise.wav", "./noise.wav", "--force"}, "is the recording");
    refuses({"fit", "noise.wav", "absent/new.csv"}, "cannot write");
    CHECK(command.names() == std::set<std::string>{"noise.wav", "old.csv", "silent.wav"});
    CHECK(command.read_text("old.csv") == "mine");
    CHECK(command.heddle({"fit", "noise.wav", "old.csv", "--force"}).status == 0);
    CHECK(command.read_text("old.csv").starts_with("freq,"));
}

}  // namespace heddle::test
