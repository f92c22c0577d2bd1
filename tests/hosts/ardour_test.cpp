// Ardour with no window, driven by the scripts in ardour/.

#include <cmath>
#include <format>
#include <ranges>
#include <sstream>

#include "tests/hosts/outside.hpp"
#include "tests/support/catch.hpp"

using namespace heddle::test;
namespace fs = std::filesystem;

namespace {

constexpr std::size_t song_frames = 48000;  // as in project.lua
constexpr std::size_t loop_frames = 30000;
const std::string master_plugin = "strip";

// rework.lua bounces the first, automates the second, bypasses the third and stops the fourth.
std::vector<Words> track_chains() {
    std::vector<Words> chains{{"strip", "convolver", "reverb"},
                              {"strip", "bank"},
                              {"reverb", "strip"},
                              {"graphic-eq"},
                              {"ladder", "reverb"},
                              {"sampler"},
                              {"vocoder", "graphic-eq"},
                              {"strip-mono"}};
    const Words alone{"strip", "bank", "strip", "reverb", "strip", "convolver"};
    while (chains.size() < 32) {
        chains.push_back({alone[chains.size() % alone.size()]});
    }
    return chains;
}

Audio song_input() { return noise(2, song_frames, 1, 0.1F); }

struct Song : Studio {
    Song() {
        using namespace std::string_literals;
        write("in.wav", song_input(), 48000);
        // one_note, at 96 ticks a beat
        write("notes.mid",
              "MThd\0\0\0\6\0\0\0\1\0\x60"
              "MTrk\0\0\0\x0c\x18\x90\x3c\x64\x48\x80\x3c\x40\0\xff\x2f\0"s);
        fs::create_directories(*this / "here");
        fs::create_directories(*this / ".config/ardour7/export");
        Words chains{master_plugin};
        for (const Words& chain : track_chains()) {
            chains.push_back(std::format("{}{:s}", is_instrument(chain[0]) ? "notes," : "",
                                         std::views::join_with(chain, ',')));
        }
        run("build", "here", chains);
    }

    std::string run(const std::string& script, const std::string& place,
                    const Words& more = {}) const {
        const std::string scripts = SOURCE_FOLDER "/ardour/";
        // Ardour 7.3 can crash if a track or plugin is added while several DSP threads run, so the
        // project is built with one. It runs one fewer than the cores that it is told of.
        const int dsp_threads = script == "build" ? 1 : 4;
        Words words{"env",
                    std::format("ARDOUR_CONCURRENCY={}", dsp_threads + 1),
                    "LUA_PATH=" + scripts + "?.lua",
                    "ardour7-lua",
                    scripts + script + ".lua",
                    *this / "",
                    *this / place / "song"};
        words.append_range(more);
        return run_host(words);
    }

    Audio take(const std::string& name) const { return read_audio(*this / (name + ".wav")).audio; }

    std::map<std::string, Audio> rework(const std::string& place,
                                        std::size_t automation_delay) const {
        run("rework", place, {std::to_string(automation_delay)});
        return {{"reopened", take("reopened")},
                {"edited", take("edited")},
                {"loop", slice(take("tape"), 0, 3 * loop_frames)},
                {"bounce", {take("bounce-0")[0], take("bounce-1")[0]}}};
    }

    Audio through(const Words& chain, Audio sound) const {
        for (const std::string& name : chain) {
            if (name == "strip-mono") {
                sound = {expected(name, {sound[0]})[0], expected(name, {sound[1]})[0]};
            } else if (name == "vocoder") {
                sound = expected(name, {sound[0], sound[1], sound[0], sound[1]});
            } else {
                sound = expected(name, sound);
            }
        }
        return sound;
    }

    Audio mix_without_ardour() const {
        Audio mix = silence(2, song_frames);
        for (const Words& chain : track_chains()) {
            const Audio track = through(chain, song_input());
            for (const int channel : {0, 1}) {
                std::ranges::transform(mix[channel], track[channel], mix[channel].begin(),
                                       std::plus());
            }
        }
        return through({master_plugin}, mix);
    }
};

double difference_db(const Audio& a, const Audio& b) { return to_db(peak_difference(a, b)); }

// A failure says where the two differ, since it may not come again.
void check_alike(const std::string& name, const Audio& heard, const Audio& expected) {
    constexpr double tolerance_db = -90;
    const double worst_db = difference_db(heard, expected);
    std::string places;
    for (std::size_t channel = 0; channel < heard.size(); ++channel) {
        std::vector<std::size_t> wrong;
        for (std::size_t frame = 0; frame < heard[channel].size(); ++frame) {
            if (!(to_db(std::abs(heard[channel][frame] - expected[channel][frame])) <
                  tolerance_db)) {
                wrong.push_back(frame);
            }
        }
        if (!wrong.empty()) {
            places += std::format("\nchannel {}: {} of {} frames differ, from {} to {}", channel,
                                  wrong.size(), heard[channel].size(), wrong.front(), wrong.back());
        }
    }
    INFO(name << places);
    CHECK(worst_db < tolerance_db);
}

}  // namespace

TEST_CASE("32 tracks in Ardour line up to the sample with the cpu device's", "[.][ardour]") {
    const Song song;
    const Audio built = song.take("built");
    CHECK(to_db(peak(built)) > -20);
    check_alike("built", built, song.mix_without_ardour());

    fs::copy(song / "here", song / "copy",
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    fs::rename(song / "here", song / "moved elsewhere");
    const auto takes = song.rework("moved elsewhere", 0);
    check_alike("reopened", takes.at("reopened"), built);
    CHECK(difference_db(takes.at("edited"), built) > -40);
    check_alike("bounce", takes.at("bounce"), song.through(track_chains()[0], song_input()));

    // Ardour times automation by a plugin's output, so it acts on input that is a latency newer.
    const std::size_t automation_delay = latency_at(256);
    const ScopedVariable device("HEDDLE_DEVICE", "cpu");
    for (const auto& [name, inline_take] : song.rework("copy", automation_delay)) {
        check_alike(name + ", beside the cpu device's", takes.at(name), inline_take);
    }
}

TEST_CASE("Ardour plays with one launch a period, and again at a new buffer size", "[.][ardour]") {
    const Song song;
    // Long periods, so that a crowded machine gives the launcher little cause to go early.
    const std::string printed = song.run("periods", "here", {"4096", "2048"});
    CAPTURE(printed);
    for (const std::size_t period : {4096, 2048}) {
        const std::string heading = std::format("at {}: ", period);
        std::istringstream line(printed.substr(printed.find(heading) + heading.size()));
        std::size_t latency = 0;
        double launches = 0;
        line >> latency >> launches;
        CHECK(latency == period);
        CHECK(launches <= 1.05);
        CHECK(launches > 0.45);
    }
}
