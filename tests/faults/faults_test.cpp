// What happens when the GPU is absent, full, slow or lost.
#include <algorithm>

#include "tests/faults/machine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

using namespace heddle::test;

namespace {

void check_recovery_from(Fault fault) {
    const Machine machine(Fault::none);
    const TemporaryFolder folder;
    const Audio input = noise(2, 24000);
    std::list<Rig> rigs;
    std::vector<Audio> before;
    for (const std::string& name : plugin_names()) {
        Rig& rig = rigs.emplace_back(name);
        if (const auto file = file_for(name, folder); !file.empty()) {
            rig.load(file);
        }
        if (rig.instance.plugin().audio_inputs.empty()) {
            rig.instance.send_midi(0, {0x90, 36, 100});
        }
        if (name == "strip") {
            rig.instance.set("gain", -12);
        }
        before.push_back(rig.run(input));
        REQUIRE(rig.instance.get("device") == on_gpu);
    }

    heddle_test_fault = fault;
    Stopwatch calls;
    for (auto earlier = before.begin(); Rig& rig : rigs) {
        CAPTURE(rig.instance.plugin().name);
        const Audio after = calls.run(rig, input);
        CHECK(rig.instance.get("device") == on_threads);
        CHECK(rig.instance.latency() == 128);
        CHECK(rig.instance.get("gpu_memory") == 0);
        CHECK(peak(after) < 1.5 * peak(*earlier));
        // It has started again, so it is as loud as it was at this point of its first start.
        const auto late_level = [](const Audio& audio) {
            return to_db(rms(slice(audio, 12000, 12000)[0]));
        };
        CHECK(late_level(after) == Approx(late_level(*earlier++)).margin(1.5));
    }
    calls.print("the longest run()");
    CHECK(lines_with("the CPU has taken over", rigs) == 1);

    Rig later("strip");
    CHECK(later.render(input) == input);
    CHECK(later.instance.get("device") != on_gpu);
    CHECK(heddle_test_opened == 1);
}

}  // namespace

TEST_CASE("a launch fails", "[.]") { check_recovery_from(Fault::launch_fails); }
TEST_CASE("the context is lost", "[.]") { check_recovery_from(Fault::context_lost); }
TEST_CASE("a kernel hangs", "[.]") { check_recovery_from(Fault::kernel_hangs); }
TEST_CASE("the driver hangs", "[.]") { check_recovery_from(Fault::driver_hangs); }

TEST_CASE("the last launch hangs", "[.]") {
    const Machine machine(Fault::kernel_hangs);
    CHECK(peak(Rig("strip").run(noise(2, 128))) == 0);
}

TEST_CASE("the GPU is lost under a live convolver", "[.]") {
    const Machine machine(Fault::none);
    const TemporaryFolder folder;
    const Audio input = noise(2, 24000);
    Rig rig("convolver", {{"live", 1}});
    rig.load(file_for("convolver", folder));
    while (rig.instance.get("device") != on_gpu) {
        rig.run(noise(2, 128));
    }
    rig.reset();
    const Audio before = rig.render(input);

    heddle_test_fault = Fault::context_lost;
    rig.run(input);
    rig.instance.save_state(folder / "saved");
    Rig opened("convolver");
    opened.instance.restore_state(folder / "saved");
    for (Rig* each : {&rig, &opened}) {
        each->reset();
        CHECK(to_db(peak_difference(each->render(input), before)) < -90);
        CHECK(each->instance.latency() == 0);
        CHECK(each->instance.get("device") != on_gpu);
    }
}

// For its time, by hand.
TEST_CASE("a launch fails under 1024 instances", "[.]") {
    const Machine machine(Fault::none);
    const std::vector<std::string> names = plugin_names();
    const Audio block = noise(2, 128);
    std::list<Rig> rigs;
    while (rigs.size() < 1024) {
        rigs.emplace_back(names[rigs.size() % names.size()]).run(block);
    }
    heddle_test_fault = Fault::launch_fails;
    Stopwatch calls;
    Stopwatch periods;
    for (int period = 0; period < 8; ++period) {
        periods.time(
            [&] { std::ranges::for_each(rigs, [&](Rig& rig) { calls.run(rig, block); }); });
    }
    calls.print("the longest run()");
    periods.print("the longest period");
    CHECK(std::ranges::all_of(
        rigs, [](const Rig& rig) { return rig.instance.get("device") == on_threads; }));
}

TEST_CASE("one host of two plays", "[.]") {
    const Machine machine(Fault::none);
    for (const std::string& name : plugin_names()) {
        const Scene scene(name, 52, 6000);
        Rig rig(name);
        CHECK(to_db(peak_difference(scene.render(rig), scene.render_on("cpu"))) < -90);
        CHECK(rig.instance.get("device") == on_gpu);
    }
}

TEST_CASE("two hosts share a GPU") {
    check_apart({"one host of two plays", "one host of two plays"});
}

TEST_CASE("playing resumes on the CPU with the same latency, settings, files and notes") {
    check_apart(
        {GENERATE("a launch fails", "the context is lost", "a kernel hangs", "the driver hangs",
                  "the last launch hangs", "the GPU is lost under a live convolver")});
}

TEST_CASE("with no driver everything runs on the CPU, and one line says why") {
    const Machine machine(Fault::no_driver);
    std::list<Rig> rigs;
    for (const std::string& name : plugin_names()) {
        rigs.emplace_back(name);
    }
    for (auto rig = rigs.begin(); const std::string& name : plugin_names()) {
        const Scene scene(name, 50, 2000);
        CHECK(scene.render(*rig) == scene.render_on("cpu"));
        CHECK(rig++->instance.get("device") == on_cpu);
    }
    CHECK(lines_with("no NVIDIA driver is installed", rigs) == 1);
}

TEST_CASE("an instance that does not fit runs on the CPU with the same latency, and says so") {
    const Machine machine(Fault::none);
    const TemporaryFolder folder;
    std::list<Rig> rigs;
    Rig& early = rigs.emplace_back("strip");
    Rig& growing = rigs.emplace_back("convolver", Values{{"normalize", 0}});
    heddle_test_fault = Fault::no_memory;
    Rig& late = rigs.emplace_back("strip");
    growing.load(folder.write("one.wav", impulse(1, 1), 48000));
    const Audio input = noise(2, 1000);
    for (Rig& rig : rigs) {
        CHECK(peak_difference(rig.render(input), input) < 1e-6);
        CHECK(rig.instance.latency() == 128);
    }
    CHECK(early.instance.get("device") == on_gpu);
    CHECK(growing.instance.get("device") == on_threads);
    CHECK(late.instance.get("device") == on_threads);
    CHECK(lines_with("does not fit on the GPU", rigs) == 1);
    CHECK(late.instance.get("gpu_memory") == 64);
}

TEST_CASE("a quarter of a GPU's memory is left free if it drives a display") {
    const bool display = GENERATE(true, false);
    const Machine machine(display ? Fault::drives_display : Fault::none);
    const TemporaryFolder folder;
    std::list<Rig> rigs;
    constexpr std::size_t quarter = faulty_gpu_bytes / 4;
    heddle_test_free_bytes = quarter + (1 << 20);
    Rig& small = rigs.emplace_back("strip");
    Rig& large = rigs.emplace_back("sampler", Values{{"source", 1}});  // Clean keeps a whole file
    large.run(noise(2, 1000));
    REQUIRE(large.instance.get("device") == on_gpu);
    large.load(folder.write("long.wav", noise(2, 1 << 19), 48000));
    large.run(noise(2, 1000));
    heddle_test_free_bytes = quarter;
    Rig& late = rigs.emplace_back("strip");

    const Audio input = noise(2, 1000);
    CHECK(small.render(input) == input);
    CHECK(late.render(input) == input);
    CHECK(small.instance.get("device") == on_gpu);
    CHECK(large.instance.get("device") == (display ? on_threads : on_gpu));
    CHECK(late.instance.get("device") == (display ? on_threads : on_gpu));
    CHECK(lines_with("is kept for the desktop), so it runs on the CPU", rigs) == (display ? 1 : 0));
}

TEST_CASE("a GPU that is slow gives the same output, and the waits are counted") {
    const Scene scene(GENERATE(from_range(plugin_names())), 51, 6000);
    CAPTURE(scene.name);
    const Machine machine(Fault::none);
    Rig prompt(scene.name);
    Rig delayed(scene.name);
    const Audio expected = scene.render(prompt);
    heddle_test_fault = Fault::slow;
    CHECK(scene.render(delayed) == expected);
    CHECK(delayed.instance.get("late") > 0);
}

TEST_CASE("a GPU that drives a display is given whole periods that make 3 ms") {
    const Machine machine(Fault::drives_display);
    for (const auto& [period, latency] : {std::pair(32U, 160U), {128U, 256U}, {256U, 256U}}) {
        Rig rig("strip", {}, {.period = period});
        CHECK(rig.run(impulse(2, 1000))[0][latency] == 1);
        CHECK(rig.instance.latency() == latency);
        CHECK(rig.instance.get("device") == on_gpu);
    }
}

TEST_CASE("scanning the plugins, or a host that states no block length, leaves the GPU asleep") {
    const Machine machine(Fault::none);
    heddle_test_opened = 0;
    for (const std::string& name : plugin_names()) {
        Rig(name, {}, heddle::host::Options{.no_features = true}).run(noise(2, 10));
    }
    CHECK(heddle_test_opened == 0);
}
