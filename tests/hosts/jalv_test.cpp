// jalv, on a JACK server and on PipeWire's JACK layer.
#include <sstream>

#include "tests/hosts/jack_desk.hpp"
#include "tests/support/catch.hpp"

using namespace heddle::test;

namespace {

constexpr std::size_t take_frames = 28000;
// Low enough that a crowded machine keeps up with a period of 64, as in pipewire.conf.
constexpr int leisurely_rate = 8000;

Words jalv_command(const std::string& name, const Words& options) {
    Words words{"jalv", "-n", name};
    words.append_range(options);
    words.push_back("urn:heddle:" + name);
    return words;
}

// It quits at the end of its input. A signal on top of that can hang it.
struct Jalv : Background {
    Jalv(const Studio& studio, JackDesk& desk, const std::string& name, const Words& options = {})
        : Background(jalv_command(name, options), studio / "jalv.log", 0) {
        // It tells JACK the latency from its audio thread, which stalls if ports are being joined.
        REQUIRE(comes_to_show({{"latency", latency_at(jack_get_buffer_size(desk.client()))}}));
        desk.patch(name, world().find(name));
    }

    // What its console says of every control port. The latency is read here, since jalv 1.6.6 gives
    // it to JACK on the wrong side of the client.
    Values ports() const {
        const std::size_t before = printed().size();
        type("monitors");
        type("controls");
        type("the end");
        REQUIRE(eventually(
            [&] { return printed().find("invalid command", before) != std::string::npos; }));
        std::istringstream answer(printed().substr(before));
        Values values;
        for (std::string symbol, word; answer >> word; symbol = word) {
            if (word == "=") {
                answer >> values[symbol];
            }
        }
        return values;
    }

    bool comes_to_show(const Values& wanted) const {
        return eventually([&] {
            const Values shown = ports();
            return std::ranges::all_of(wanted, [&](const auto& port) {
                return shown.at(port.first) == Approx(port.second).margin(1e-6);
            });
        });
    }
};

void check_busy_sound(const Studio& studio, JackDesk& desk, const std::string& name) {
    const std::size_t latency = latency_at(JackDesk::first_period);
    const Audio input = noise(2, take_frames);
    const heddle::host::Plugin& plugin = world().find(name);
    Audio ports;
    while (ports.size() <
           std::max<std::size_t>(plugin.audio_inputs.size() + plugin.side_chain_inputs.size(), 1)) {
        ports.push_back(input[ports.size() % 2]);
    }
    const Audio expected = studio.expected(name, ports);
    Audio take = desk.play(slice(input, 0, take_frames + latency),
                           is_instrument(name) ? one_note : std::vector<TimedMidi>{});
    take.resize(expected.size());
    CHECK(to_db(peak(expected)) > -30);
    CHECK(to_db(peak_difference(slice(take, latency, take_frames), expected)) < -90);
}

Values controls_of_preset(const std::string& name, const std::string& uri) {
    Rig rig(name);
    rig.instance.apply_preset(uri);
    Values values;
    for (const heddle::host::Port& port : rig.instance.plugin().ports) {
        if (port.is_control_input()) {
            values[port.symbol] = rig.instance.get(port.index);
        }
    }
    return values;
}

// A GPU that drives a display takes 3 ms or more, which these periods are at this rate.
constexpr std::size_t changing_periods[] = {1024, 64, 2048};

// Plays until the latency has followed. `play` gives one short take.
void change_period(JackDesk& desk, const Jalv& jalv, std::size_t period,
                   const std::function<void()>& play) {
    REQUIRE(jack_set_buffer_size(desk.client(), period) == 0);
    REQUIRE(eventually([&] {
        play();
        return jack_get_buffer_size(desk.client()) == period &&
               jalv.ports().at("latency") == latency_at(period);
    }));
}

void check_delay_follows_period(const Studio& studio, JackDesk& desk) {
    const Jalv jalv(studio, desk, "strip");
    const Audio input = noise(2, 1024);
    for (const std::size_t period : changing_periods) {
        CAPTURE(period);
        change_period(desk, jalv, period, [&] { desk.play(input); });
        // PipeWire drops a cycle that is late, which spoils that take.
        CHECK(eventually([&] {
            const std::size_t latency = latency_at(period);
            const Audio take = desk.play(slice(input, 0, 1024 + latency));
            return peak_difference(slice(take, latency, 1024), input) == 0;
        }));
    }
}

// One note is held through all changes, and others come and go. A dropped cycle can lose any.
bool notes_survive_new_periods(JackDesk& desk, const Jalv& jalv) {
    const Audio pause = silence(2, 2048);
    desk.play(pause, {{0, {0xB0, 120, 0}}, {100, {0x90, 40, 100}}});
    std::uint8_t passing = 0;
    for (const std::size_t period : changing_periods) {
        change_period(desk, jalv, period, [&] {
            const std::uint8_t key = 50 + passing++ % 40;
            desk.play(pause, {{10, {0x90, key, 100}}, {900, {0x80, key, 64}}});
        });
    }
    const auto level_after = [&](const std::vector<TimedMidi>& midi) {
        return to_db(peak(slice(desk.play(silence(2, 6144), midi), 4096, 2048)));
    };
    const double held = level_after({});
    const double released = level_after({{0, {0x80, 40, 64}}});
    UNSCOPED_INFO("held: " << held << " dB, released: " << released << " dB");
    return held > -40 && released < -90;
}

const Words short_release{"-c", "release=5"};

}  // namespace

TEST_CASE("jalv starts each plugin from a saved state, and plays it exactly one period late") {
    const Studio studio;
    JackDesk desk(studio, JackServer::jackd, 48000);
    for (const std::string& name : plugin_names()) {
        CAPTURE(name);
        Rig rig(name);
        studio.make_busy(rig, name);
        rig.instance.save_state(studio / name);
        const Jalv jalv(studio, desk, name, {"-l", studio / name});
        desk.play(silence(2, 1024));
        check_busy_sound(studio, desk, name);
        CHECK(jalv.ports().at("latency") == latency_at(JackDesk::first_period));
    }
}

TEST_CASE("jalv applies presets while it plays, and freewheels") {
    const Studio studio;
    JackDesk desk(studio, JackServer::jackd, 48000);
    for (const std::string& name : plugin_names()) {
        CAPTURE(name);
        const Jalv jalv(studio, desk, name);
        jalv.type("presets");  // it knows only those that it has listed
        jalv.type("preset " + Studio::preset_uri(name));
        const heddle::host::Plugin& plugin = world().find(name);
        Values loaded = busy_settings(name);
        // The console of jalv 1.6.6 restores such a plugin's files, but drops the preset's
        // controls.
        if (plugin.restores_in_worker) {
            for (const auto& [symbol, value] : loaded) {
                jalv.type(symbol + " = " + std::to_string(value));
            }
            loaded["status"] = studio.file_of(name).empty() ? 0 : 2;
        }
        REQUIRE(jalv.comes_to_show(loaded));

        REQUIRE(jack_set_freewheel(desk.client(), 1) == 0);
        desk.play(silence(2, 96000));  // the controls glide to their places
        check_busy_sound(studio, desk, name);
        CHECK(jalv.ports().at("latency") == latency_at(JackDesk::first_period));
        REQUIRE(jack_set_freewheel(desk.client(), 0) == 0);

        if (!plugin.restores_in_worker) {
            const std::string& uri = plugin.presets().back().uri;
            jalv.type("preset " + uri);
            CHECK(jalv.comes_to_show(controls_of_preset(name, uri)));
        }
    }
}

TEST_CASE("under jalv the latency follows JACK's buffer size, and no note is stuck or lost") {
    const Studio studio;
    JackDesk desk(studio, JackServer::jackd, leisurely_rate);
    check_delay_follows_period(studio, desk);
    const Jalv jalv(studio, desk, "ladder", short_release);
    CHECK(notes_survive_new_periods(desk, jalv));
}

TEST_CASE("under PipeWire the latency follows the quantum, and no note is stuck or lost",
          "[.][pipewire]") {
    REQUIRE(std::string(jack_get_version_string()).contains("PipeWire"));
    const Studio studio;
    JackDesk desk(studio, JackServer::pipewire, leisurely_rate);
    check_delay_follows_period(studio, desk);
    const Jalv jalv(studio, desk, "ladder", short_release);
    CHECK(eventually([&] { return notes_survive_new_periods(desk, jalv); }));
}
