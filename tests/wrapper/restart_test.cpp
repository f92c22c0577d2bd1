// Changes of `live` and of the host's buffer size, and the editors' messages.
#include <lv2/atom/util.h>

#include <cmath>
#include <future>
#include <numeric>
#include <thread>

#include "common/plugin/editor_messages.hpp"
#include "gpu/instance/period_watch.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/raw_instance.hpp"

using namespace heddle::test;
using namespace std::chrono_literals;
namespace message = heddle::editor_message;

namespace {

bool is_scheduled() { return std::getenv("HEDDLE_DEVICE") != std::string("cpu"); }

// Whether 300 calls of 480 frames at 48 kHz are taken for a new period. `gap` gives their spacing.
bool seems_new_period(const std::function<heddle::Clock::duration(int)>& gap, int announced = 0) {
    heddle::PeriodWatch watch(48000);
    watch.announce(announced);
    heddle::Clock::time_point now;
    bool found = false;
    for (int call = 0; call < 300; ++call) {
        found = watch.is_new_period(480, now += gap(call)) || found;
    }
    return found;
}

void tell(RawInstance& instance, const char* kind, message::Overdub value = {}) {
    instance.add_event(
        0, world().map(LV2_ATOM__Object),
        bytes_of(LV2_Atom_Object_Body{0, world().map(kind)},
                 LV2_Atom_Property_Body{
                     world().map(message::value), 0, {sizeof value, world().map(LV2_ATOM__Int)}},
                 value));
}

std::vector<float> reply(const RawInstance& instance, const char* kind) {
    LV2_ATOM_SEQUENCE_FOREACH(instance.replies, event) {
        const auto* object = reinterpret_cast<const LV2_Atom_Object*>(&event->body);
        const LV2_Atom* value = nullptr;
        lv2_atom_object_get(object, world().map(message::value), &value, 0);
        if (object->body.otype == world().map(kind)) {
            const auto* first =
                static_cast<const float*>(LV2_ATOM_CONTENTS_CONST(LV2_Atom_Vector, value));
            const std::size_t count = (value->size - sizeof(LV2_Atom_Vector_Body)) / sizeof(float);
            return {first, first + count};
        }
    }
    return {};
}

}  // namespace

TEST_CASE("switching live on and off dips without a click, and moves the latency") {
    Rig rig("strip", {{"gain", -6}});
    const Audio tone = sine(2, 9600, 100, 48000);
    Channel heard = rig.run(tone)[0];
    for (const float live : {1, 0}) {
        rig.instance.set("live", live);
        const Channel next = rig.run(tone)[0];
        heard.append_range(next);
        const std::size_t latency = is_scheduled() && live == 0 ? 128 : 0;
        CHECK(rig.instance.latency() == latency);
        CHECK(next[9000] == Approx(tone[0][9000 - latency] * from_db(-6)).margin(1e-5));
    }
    const double steepest_of_tone = 0.5 * from_db(-6) * 2 * M_PI * 100 / 48000;
    for (std::size_t frame = 1; frame < heard.size(); ++frame) {
        REQUIRE(std::abs(heard[frame] - heard[frame - 1]) < 1.3 * steepest_of_tone);
    }
}

TEST_CASE("only even calls at the pace of the audio are a new period") {
    CHECK(seems_new_period([](int) { return 10ms; }));
    CHECK(seems_new_period([](int call) { return call % 2 == 0 ? 7ms : 13ms; }));
    CHECK_FALSE(seems_new_period([](int) { return 1ms; }));   // a bounce
    CHECK_FALSE(seems_new_period([](int) { return 30ms; }));  // a slow export
    CHECK_FALSE(
        seems_new_period([](int call) { return call % 4 == 0 ? 40ms : 0ms; }));  // split cycles
}

TEST_CASE("slow calls are a new period if the host announced their size, but a bounce is not") {
    CHECK(seems_new_period([](int) { return 30ms; }, 480));
    CHECK_FALSE(seems_new_period([](int) { return 30ms; }, 256));
    CHECK_FALSE(seems_new_period([](int) { return 10ms; }, 256));
    CHECK_FALSE(seems_new_period([](int) { return 1ms; }, 480));

    const std::chrono::microseconds gap = GENERATE(171ms, 1000ms);
    const auto announcer = GENERATE(std::launch::deferred, std::launch::async);
    heddle::PeriodWatch watch(48000);
    std::async(announcer, [&] { watch.announce(8192); }).get();
    heddle::Clock::time_point now;
    bool found = false;
    for (int call = 0; call < 4; ++call) {
        found = watch.is_new_period(8192, now += gap) || found;
    }
    CHECK(found == (announcer == std::launch::async));
}

TEST_CASE("a new period of up to 4,096 frames is found within a second of audio") {
    const int frames = GENERATE(16, 64, 1024, 4096);
    heddle::PeriodWatch watch(48000);
    heddle::Clock::time_point now;
    int played = frames;
    while (played < 48000 && !watch.is_new_period(frames, now += frames * 20833ns)) {
        played += frames;
    }
    CHECK(played + 2 * frames < 48000);  // the new stream and the fade take a period each
}

TEST_CASE("the latency follows an announced buffer size though the host cannot keep up") {
    constexpr uint32_t larger = 512;
    Rig rig("strip");
    rig.run(noise(2, 1280));
    CHECK(rig.instance.set_period(larger));
    rig.next_block = [] { return larger; };
    const uint32_t expected = is_scheduled() ? larger : 0;
    for (int period = 0; period < 1000 && rig.instance.latency() != expected; ++period) {
        std::this_thread::sleep_for(30ms);
        rig.run(noise(2, larger));
    }
    CHECK(rig.instance.latency() == expected);
}

TEST_CASE("the latency follows a buffer size of which the host gave no notice") {
    constexpr uint32_t larger = 2048;
    Rig rig("strip", {}, heddle::host::Options{.max_block = 128});  // no nominal one, as in jalv
    rig.run(noise(2, 1280));
    rig.next_block = [] { return larger; };
    const uint32_t expected = is_scheduled() ? larger : 0;
    const Audio block = noise(2, larger);
    auto due = heddle::Clock::now();
    for (int period = 0; period < 1000 && rig.instance.latency() != expected; ++period) {
        std::this_thread::sleep_until(due += 42667us);
        rig.run(block);
    }
    CHECK(rig.instance.latency() == expected);
    rig.run(block);
    rig.run(block);
    CHECK(peak_difference(rig.run(block), block) == 0);
}

TEST_CASE("an export in other blocks than the nominal ones moves no latency, even in real time") {
    constexpr uint32_t larger = 2048;
    Rig rig("strip", {}, heddle::host::Options{.period = 128, .max_block = 8192});
    rig.next_block = [] { return larger; };
    auto due = heddle::Clock::now();
    for (int block = 0; block < 24; ++block) {
        std::this_thread::sleep_until(due += 42667us);
        rig.run(noise(2, larger));
    }
    CHECK(rig.instance.latency() == (is_scheduled() ? 128 : 0));
}

TEST_CASE("an editor hears its plugin only while it watches") {
    RawInstance instance("strip");
    instance.run();
    CHECK(instance.replies->atom.size == sizeof(LV2_Atom_Sequence_Body));
    tell(instance, message::watch);
    instance.run();
    const std::vector<float> sound = reply(instance, message::sound);
    REQUIRE(sound.size() == RawInstance::period);
    CHECK(sound[7] == (instance.inputs[0][7] + instance.inputs[1][7]) / 2);
    CHECK(reply(instance, message::status).at(0) == 48000);
    for (int block = 0; block < 100; ++block) {
        instance.run(RawInstance::longest_block);
    }
    CHECK(instance.replies->atom.size == sizeof(LV2_Atom_Sequence_Body));
}

TEST_CASE("one editor can price an overdub, make every instance live, and put them back") {
    RawInstance edited("strip");
    RawInstance other("reverb");
    RawInstance live("reverb");
    live.control("live") = 1;
    float cores = -1;
    const auto play = [&] {
        for (int block = 0; block < 16; ++block) {
            tell(edited, message::watch);
            for (RawInstance* instance : {&edited, &other, &live}) {
                instance->run(RawInstance::longest_block);
            }
            if (const std::vector<float> status = reply(edited, message::status); !status.empty()) {
                cores = status[offsetof(message::Status, cpu_share) / sizeof(float)];
            }
        }
    };
    tell(edited, message::overdub, message::Overdub::estimate);
    while (cores < 0) {
        play();
    }
    CHECK((cores > 0) == is_scheduled());
    const float usual = other.control("latency");
    tell(edited, message::overdub, message::Overdub::on);
    play();
    CHECK(other.control("latency") == 0);
    tell(edited, message::overdub, message::Overdub::off);
    play();
    CHECK(other.control("latency") == usual);
    CHECK(usual == (is_scheduled() ? RawInstance::period : 0));
    CHECK(live.control("latency") == 0);
}

TEST_CASE("a restart brings back a note that the pedal holds, and the pedal still ends it") {
    Rig rig("ladder");
    const auto level_after = [&](double seconds) {
        rig.run(silence(1, seconds * 48000));
        return peak(rig.run(silence(1, 4800)));
    };
    rig.instance.send_midi(0, {0xB0, 64, 127});
    rig.instance.send_midi(1, {0x90, 60, 100});
    rig.instance.send_midi(2000, {0x80, 60, 0});
    const double held = level_after(2);
    REQUIRE(held > 0.01);
    rig.instance.set("live", 1);
    CHECK(level_after(2) == Approx(held).epsilon(0.5));
    rig.instance.send_midi(0, {0xB0, 64, 0});
    CHECK(level_after(4) < 1e-5);
    rig.instance.set("live", 0);
    CHECK(level_after(0.1) < 1e-5);
}

TEST_CASE("a new period is found though automation splits some cycles, and half of it is not") {
    const auto found_with = [](int first, const std::function<std::vector<int>(int)>& calls_of) {
        heddle::PeriodWatch watch(48000);
        heddle::Clock::time_point now;
        watch.is_new_period(first, now);
        for (int cycle = 0; cycle < 200; ++cycle) {
            const std::vector<int> calls = calls_of(cycle);
            now += std::accumulate(calls.begin(), calls.end(), 0ms,
                                   [](auto sum, int frames) { return sum + frames / 48 * 1ms; });
            if (std::ranges::any_of(calls,
                                    [&](int frames) { return watch.is_new_period(frames, now); })) {
                return watch.new_period();
            }
        }
        return 0;
    };
    CHECK(found_with(96, [](int cycle) {
              return cycle % 5 == 0 ? std::vector{288, 672} : std::vector{960};
          }) == 960);
    CHECK(found_with(960, [](int) { return std::vector{480}; }) == 480);
}

TEST_CASE("waking from silence inside a tick makes no period wait") {
    constexpr uint32_t period = 441;
    Rig rig("strip", {}, {.period = period});
    rig.run(silence(2, 501 * period));
    std::this_thread::sleep_for(200ms);
    const float late = rig.instance.get("late");
    const Audio sound = noise(2, period);
    CHECK(peak(rig.run(sound)) == (is_scheduled() ? 0 : peak(sound)));
    CHECK(rig.instance.get("late") == late);
    CHECK(rig.run(sound) == sound);
}
