// While a 100 Hz tone plays, each control is stepped, flicked and swept over its whole range. The
// output must be no louder, and have no sharper edges, than with that control at rest somewhere.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "tests/plugins/sweep_patches.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace heddle::test {
namespace {

using std::numbers::pi;

constexpr double rate = 48000;
constexpr std::size_t cycle = 480;
constexpr std::size_t lead_in = 20 * cycle, stage = 24 * cycle, length = lead_in + 5 * stage;

constexpr double click_db = -60;  // a jump of about 0.3% of the signal
constexpr double edge_margin_db = 6;

Audio tone() {
    Audio audio = sine(2, length, rate / cycle, rate, 0.25);
    for (std::size_t frame = 0; frame < lead_in / 4; ++frame) {
        audio[0][frame] *= std::pow(std::sin(2 * pi * frame / lead_in), 2);
    }
    // Unequal sides, so that controls of width and of the side signal are heard.
    std::ranges::transform(audio[0], audio[1].begin(), [](float left) { return left / 2; });
    return audio;
}

struct Heard {
    double peak_db = -200;
    double edge_db = -200;  // the peak above 4 kHz, over the peak of the 70 ms about it
    std::size_t edge_frame = 0;
};

// An eighth-order Butterworth high-pass.
class Treble {
public:
    Treble() {
        const double g = std::tan(pi * 4000 / rate);
        int index = 0;
        for (Section& section : sections_) {
            const double damping = 2 * std::cos(pi * (2 * index++ + 1) / 16);
            section.gain = 1 / (1 + g * (g + damping));
            section.first = 2 * (1 - g * g) * section.gain;
            section.second = (g * (damping - g) - 1) * section.gain;
        }
    }

    double next(double sample) {
        for (auto& [gain, first, second, last, before_last] : sections_) {
            // The offset keeps silence clear of denormals.
            const double now = sample + 1e-20 + second * before_last + first * last;
            sample = gain * (now - 2 * last + before_last);
            before_last = std::exchange(last, now);
        }
        return sample;
    }

private:
    struct Section {
        double gain, first, second, last, before_last;
    } sections_[4]{};
};

Heard listen_to(const Audio& audio) {
    constexpr std::size_t cycles = length / cycle;
    constexpr std::size_t reach = 3;
    constexpr double quiet = 0.01;  // below it, edges are judged as if the sound were this loud
    REQUIRE(std::isfinite(peak(audio)));
    std::vector<double> peaks(cycles + reach);
    std::vector<double> edges(cycles);
    for (const Channel& channel : audio) {
        Treble treble;
        for (std::size_t frame = 0; frame < length; ++frame) {
            const std::size_t at = frame / cycle;
            peaks[at] = std::max<double>(peaks[at], std::abs(channel[frame]));
            edges[at] = std::max(edges[at], std::abs(treble.next(channel[frame])));
        }
    }
    Heard heard;
    for (std::size_t at = lead_in / cycle; at < cycles; ++at) {
        const double about = std::ranges::max(std::span(peaks).subspan(at - reach, 2 * reach + 1));
        const double edge_db = to_db(edges[at] / std::max(about, quiet));
        heard.peak_db = std::max(heard.peak_db, to_db(peaks[at]));
        if (edge_db > heard.edge_db) {
            heard.edge_db = edge_db;
            heard.edge_frame = at * cycle;
        }
    }
    return heard;
}

bool clicks(const Heard& moving, const Heard& still) {
    return moving.edge_db > std::max(click_db, still.edge_db + edge_margin_db);
}
bool overshoots(const Heard& moving, const Heard& still, const Patch& patch = {}) {
    return moving.peak_db > still.peak_db + patch.overshoot_db;
}

bool is_stepped(const host::Port& port) { return port.toggled || port.integer || port.enumeration; }

float value_at(const host::Port& port, double place) {
    const double value = port.logarithmic
                             ? port.minimum * std::pow(port.maximum / port.minimum, place)
                             : std::lerp<double>(port.minimum, port.maximum, place);
    return is_stepped(port) ? std::round(value) : value;
}

// From the minimum: a step up, a step down, a flick that interrupts its own glide, and automation
// up and down. The steps meet the tone at different phases, so a zero crossing cannot hide them.
std::vector<Change> moves_of(const host::Port& port) {
    std::vector<Change> moves{{lead_in + cycle / 4, port.symbol, port.maximum},
                              {lead_in + stage + cycle / 8, port.symbol, port.minimum}};
    if (!port.not_automatable) {
        moves.push_back({lead_in + 2 * stage + cycle * 3 / 8, port.symbol, port.maximum});
        moves.push_back({lead_in + 2 * stage + cycle * 5 / 4, port.symbol, port.minimum});
        for (std::size_t frame = 0; frame < 2 * stage; frame += 128) {
            const double place = 1 - std::abs(1 - static_cast<double>(frame) / stage);
            moves.push_back({lead_in + 3 * stage + frame, port.symbol, value_at(port, place)});
        }
    }
    return moves;
}

// The ends first, and then ever finer.
std::vector<float> resting_values(const host::Port& port) {
    std::vector<float> values{port.maximum, port.minimum};
    for (int parts = 2; parts <= 64; parts *= 2) {
        for (int part = 1; part < parts; part += 2) {
            const float value = value_at(port, static_cast<double>(part) / parts);
            if (!std::ranges::contains(values, value)) {
                values.push_back(value);
            }
        }
    }
    return values;
}

Audio play(const std::string& name, const Patch& patch, Values values = {},
           const std::vector<Change>& moves = {}) {
    static const Audio input = tone();
    values.insert(patch.values.begin(), patch.values.end());
    Rig rig(name, values, rate);
    if (patch.write_file) {
        static const TemporaryFolder folder;
        constexpr int ready = 2;
        REQUIRE(rig.load(patch.write_file(folder)) == ready);
    }
    if (rig.instance.plugin().audio_inputs.empty()) {
        rig.instance.send_midi(0, {0x90, 43, 100});  // 98 Hz
    }
    return rig.run({input[0], input[1], input[0], input[1]}, moves);
}

void check_moves(const std::string& name, const Patch& patch, host::Port port, Heard still) {
    if (patch.ceilings.contains(port.symbol)) {
        port.maximum = patch.ceilings.at(port.symbol);
    }
    const Heard moving =
        listen_to(play(name, patch, {{port.symbol, port.minimum}}, moves_of(port)));
    for (const float value : resting_values(port)) {
        if (!clicks(moving, still) && !overshoots(moving, still, patch)) {
            break;
        }
        const Heard there = listen_to(play(name, patch, {{port.symbol, value}}));
        still = {std::max(still.peak_db, there.peak_db), std::max(still.edge_db, there.edge_db)};
    }
    const char* stages[]{"step up", "step down", "flick", "sweep up", "sweep down"};
    INFO(name << ", " << patch.name << ", " << port.symbol << ": a peak of " << moving.peak_db
              << " dB (" << still.peak_db << " at rest); an edge of " << moving.edge_db << " dB ("
              << still.edge_db << " at rest) near frame " << moving.edge_frame << ", in the "
              << stages[(std::max(moving.edge_frame, lead_in) - lead_in) / stage]);
    CHECK_FALSE(clicks(moving, still));
    CHECK_FALSE(overshoots(moving, still, patch));
}

TEST_CASE("Any control can be stepped or swept without a click or an overshoot", "[sweep][slow]") {
    const std::string name = GENERATE(from_range(plugin_names()));
    for (const Patch& patch : patches_of(name)) {
        CAPTURE(name, patch.name);
        const Heard still = listen_to(play(name, patch));
        REQUIRE(still.peak_db > -50);
        for (const host::Port& port : world().find(name).ports) {
            if (port.is_control_input() && port.symbol != "live") {
                check_moves(name, patch, port, still);
            }
        }
    }
}

TEST_CASE("Going live and back makes no click or overshoot", "[sweep]") {
    const std::string name = GENERATE(from_range(plugin_names()));
    const Patch patch = patches_of(name).back();
    check_moves(name, patch, world().find(name).port("live"), listen_to(play(name, patch)));
}

TEST_CASE("The sweep hears a small jump, a staircase and a bump, and passes a fade", "[sweep]") {
    // `gain` takes the frames since a crest of the tone.
    const auto with_gain = [](auto&& gain) {
        Audio audio = tone();
        constexpr std::size_t crest = lead_in + cycle / 4;
        for (std::size_t frame = crest; frame < length; ++frame) {
            audio[0][frame] *= gain(frame - crest);
        }
        return listen_to(audio);
    };
    const auto fade = [](double frame) { return std::max(0.0, 1 - frame / 960); };
    const Heard still = listen_to(tone());
    CHECK(clicks(with_gain([](std::size_t) { return 0.995; }), still));
    CHECK(clicks(with_gain([&](std::size_t frame) { return fade((frame - frame % 32) / 4.0); }),
                 still));
    CHECK(clicks(with_gain([&](std::size_t frame) { return fade(frame * 10); }), still));
    CHECK_FALSE(clicks(with_gain(fade), still));
    CHECK(
        overshoots(with_gain([&](double frame) { return 1 + fade(frame) * frame / 1200; }), still));
    CHECK_FALSE(overshoots(with_gain(fade), still));
}

}  // namespace
}  // namespace heddle::test
