// One sound, and a repeatable one: what every plugin owes on every device.
#include <cmath>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

using namespace heddle::test;

namespace {

Audio render_plainly(const Scene& scene) {
    Rig rig(scene.name);
    Audio output = scene.render(rig);
    REQUIRE(std::isfinite(peak(output)));
    REQUIRE(peak(output) > 1e-4);
    return output;
}

}  // namespace

TEST_CASE("output is the same to the bit for any split of blocks, in place or not") {
    const Scene scene(GENERATE(from_range(plugin_names())), 1);
    const Audio expected = render_plainly(scene);
    for (const uint32_t block : {1, 48, 441, 8192, 0}) {
        CAPTURE(scene.name, block);
        Rig rig(scene.name);
        std::mt19937 random(7);
        // Zero stands for random sizes, among them zero.
        rig.next_block = [&] { return block > 0 ? block : random() % 4 * (random() % 200); };
        rig.in_place = block % 2 == 0 && !rig.instance.plugin().audio_inputs.empty();
        CHECK(peak_difference(scene.render(rig), expected) == 0);
    }
}

TEST_CASE("output does not depend on the host's period") {
    const Scene scene(GENERATE(from_range(plugin_names())), 2);
    const Audio expected = render_plainly(scene);
    for (const uint32_t period : {16, 100, 4096}) {
        CAPTURE(scene.name, period);
        Rig rig(scene.name, {}, heddle::host::Options{.period = period});
        CHECK(peak_difference(scene.render(rig), expected) == 0);
    }
}

TEST_CASE("every device gives the cpu device's sound to -90 dBFS") {
    const std::string name = GENERATE(from_range(plugin_names()));
    for (const unsigned seed : {3, 4, 5}) {
        CAPTURE(name, seed);
        const Scene scene(name, seed, 24000);
        CHECK(to_db(peak_difference(render_plainly(scene), scene.render_on("cpu"))) < -90);
    }
}

TEST_CASE("an instance that is activated again starts afresh") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    const Scene scene(name, 6);
    Rig rig(name);
    Scene(name, 7, 5003).render(rig);
    rig.reset();
    CHECK(peak_difference(scene.render(rig), render_plainly(scene)) == 0);
}

TEST_CASE("a live instance has no latency and the same sound") {
    Scene scene(GENERATE(from_range(plugin_names())), 8);
    scene.changes.clear();  // a tail on the GPU follows the controls a period late
    CAPTURE(scene.name);
    Rig rig(scene.name, {{"live", 1}});
    const Audio output = scene.render(rig);
    CHECK(rig.instance.latency() == 0);
    CHECK(to_db(peak_difference(output, render_plainly(scene))) < -90);
}

TEST_CASE("bypass gives the input at exactly the reported latency") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    const Scene scene(name, 9);
    Rig rig(name, {{"enabled", 0}});
    const Audio output = scene.render(rig);
    const std::size_t inputs = rig.instance.plugin().audio_inputs.size();
    for (std::size_t channel = 0; channel < output.size(); ++channel) {
        const Channel dry =
            inputs == 0 ? Channel(output[0].size()) : scene.input[std::min(channel, inputs - 1)];
        CHECK(peak_difference({output[channel]}, {dry}) == 0);
    }
    CHECK(rig.instance.latency() == (rig.instance.get("device") == 0 ? 0 : 128));
}

TEST_CASE("a control outside its range is clamped, and one that starts as NaN has its default") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    Scene wild(name, 10, 3000);
    Scene tame(name, 10, 3000);
    std::mt19937 random(11);
    for (const heddle::host::Port* port : automatable_controls(name)) {
        const std::pair<float, float> meanings[] = {{port->maximum + 1, port->maximum},
                                                    {1e12F, port->maximum},
                                                    {port->minimum - 1, port->minimum},
                                                    {-1e12F, port->minimum},
                                                    {NAN, port->default_value}};
        std::tie(wild.values[port->symbol], tame.values[port->symbol]) =
            meanings[random() % std::size(meanings)];
    }
    Rig first(name);
    Rig second(name);
    CHECK(peak_difference(wild.render(first), tame.render(second)) == 0);
}

TEST_CASE("NaN, infinity and 1e30 leave a control where it was") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    const Scene scene(name, 14, 3000);
    const auto play = [&](bool spoilt) {
        Rig rig(name);
        scene.render(rig);
        const float values[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F};
        for (const heddle::host::Port& port : rig.instance.plugin().ports) {
            if (spoilt && port.is_control_input()) {
                rig.instance.set(port.index, values[port.index % std::size(values)]);
            }
        }
        return rig.render(scene.input);
    };
    CHECK(peak_difference(play(true), play(false)) == 0);
}

TEST_CASE("NaN, infinity and 1e30 in the audio are taken as silence") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    Scene broken(name, 12, 4000);
    Scene mended(name, 12, 4000);
    for (std::size_t frame = 500; const float bad : {NAN, INFINITY, -INFINITY, 1e30F}) {
        for (std::size_t channel = 0; channel < broken.input.size(); ++channel) {
            broken.input[channel][frame] = bad;
            mended.input[channel][frame++] = 0;
        }
    }
    CHECK(peak_difference(render_plainly(broken), render_plainly(mended)) == 0);
}

TEST_CASE("every rate from 8 to 384 kHz gives a finite sound") {
    const Scene scene(GENERATE(from_range(plugin_names())), 13);
    for (const double rate : {8000, 44100, 384000}) {
        CAPTURE(scene.name, rate);
        Rig rig(scene.name, {}, rate);
        const double level = peak(scene.render(rig));
        CHECK(level > 1e-5);
        CHECK(level < 100);
    }
}

TEST_CASE("a long silence launches nothing, and sound after it is the cpu device's") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    constexpr float gpu_device = 2;
    double tolerance = 0;
    const auto play = [&] {
        const TemporaryFolder folder;
        Rig rig(name);
        const auto set_those_it_has = [&](const Values& values) {
            for (const auto& [symbol, value] : values) {
                if (const heddle::host::Port* port = rig.instance.plugin().find_port(symbol)) {
                    rig.instance.set(port->index, value);
                }
            }
        };
        // What rings on, falls slowly or follows the clock.
        set_those_it_has({{"decay", 0.2}, {"comp_on", 1}, {"limit_on", 1}, {"lfo_pitch", 1}});
        set_those_it_has({{"duck", 12}, {"band1", 12}, {"hp_on", 1}, {"noise", 50}});
        if (const auto file = file_for(name, folder); !file.empty()) {
            rig.load(file);
        }
        std::mt19937 random(14);
        rig.next_block = [&] { return random() % 300; };
        const auto burst_and_tail = [&](std::size_t tail_frames) {
            if (rig.instance.plugin().audio_inputs.empty()) {
                rig.instance.send_midi(7, {0x90, 60, 100});
                rig.instance.send_midi(3000, {0x80, 60, 0});
            }
            Audio input = noise(2, 6000);
            for (Channel& channel : input) {
                channel.resize(channel.size() + tail_frames);
            }
            return rig.render(input);
        };
        const Audio before = burst_and_tail(25 * 48000);
        const float launches = rig.instance.get("launches");
        rig.run(silence(2, 48000 + 11 - rig.instance.latency()));
        CHECK(rig.instance.get("launches") <= launches + 2);  // those that were under way
        // A longer delay would find any sound that is left in its memory.
        set_those_it_has({{"predelay", 500}});
        if (rig.instance.get("device") == gpu_device) {
            tolerance = from_db(-90);
        }
        return std::pair(before, burst_and_tail(48000));
    };
    const auto [before, after] = play();
    const ScopedVariable device("HEDDLE_DEVICE", "cpu");
    const auto [cpu_before, cpu_after] = play();
    CHECK(peak(after) > 1e-3);
    CHECK(peak_difference(before, cpu_before) <= tolerance);
    CHECK(peak_difference(after, cpu_after) <= tolerance);
}
