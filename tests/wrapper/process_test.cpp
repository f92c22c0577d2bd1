// What the library does to the process that loads it, and what it refuses.
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <list>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/raw_instance.hpp"
#include "tests/support/scene.hpp"

using namespace heddle::test;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t entries_in(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

std::string refusal(const heddle::host::Options& options = {.period = 128}) {
    try {
        Rig("strip", {}, options);
    } catch (const std::exception& error) {
        return error.what();
    }
    return "";
}

}  // namespace

TEST_CASE("loading and unloading 1,000 times leaves no thread and no file") {
    RawInstance("strip").run();
    const auto threads = entries_in("/proc/self/task");
    const auto files = entries_in("/proc/self/fd");
    // On a GPU each turn makes a context, which takes a quarter of a second.
    const int turns = std::getenv("HEDDLE_DEVICE") == std::string("cuda") ? 10 : 1000;
    for (int turn = 0; turn < turns; ++turn) {
        RawInstance("strip").run();
    }
    std::this_thread::sleep_for(
        std::chrono::milliseconds(100));  // a joined thread lingers in /proc
    CHECK(entries_in("/proc/self/task") <= threads);
    CHECK(entries_in("/proc/self/fd") <= files);
}

TEST_CASE("a child that the host forks can exit, and the host plays on") {
    const Scene scene("reverb", 40);
    Rig before("reverb");
    Rig after("reverb");
    const Audio expected = scene.render(before);
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        std::exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(WIFEXITED(status));
    CHECK(peak_difference(scene.render(after), expected) == 0);
}

TEST_CASE("nothing is launched once the host has stopped") {
    Rig playing("strip");
    Rig watching("strip", {{"live", 1}});
    const auto launches_after_a_pause = [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        watching.run(noise(2, 1));
        return watching.instance.get("launches");
    };
    playing.run(noise(2, 1280));
    const float stopped = launches_after_a_pause();
    CHECK(launches_after_a_pause() - stopped <= 1);
}

TEST_CASE("a wrong setting or rate is refused with its reason") {
    CHECK(refusal().empty());
    CHECK(refusal({.rate = 7999}).contains("8 to 384 kHz"));
    CHECK(refusal({.rate = NAN}).contains("8 to 384 kHz"));
    for (const char* device : {"gpu", "cuda:", "cuda:-1", "cuda:x"}) {
        const ScopedVariable variable("HEDDLE_DEVICE", device);
        CHECK(refusal().contains("auto, cuda, cuda:N, threads or cpu"));
    }
    for (const char* periods : {"0", "17", "1.5", "two"}) {
        const ScopedVariable variable("HEDDLE_PERIODS", periods);
        CHECK(refusal().contains("from 1 to 16"));
    }
    const ScopedVariable absent("HEDDLE_DEVICE", "cuda:99");
    CHECK_FALSE(refusal().empty());
}

TEST_CASE("HEDDLE_PERIODS sets the latency") {
    const ScopedVariable periods("HEDDLE_PERIODS", " 3 ");
    Rig rig("strip");
    const Audio output = rig.run(impulse(2, 1000));
    const std::size_t latency = rig.instance.get("device") == 0 ? 0 : 3 * 128;
    CHECK(rig.instance.latency() == latency);
    CHECK(output[0][latency] == 1);
}

TEST_CASE("the 16,385th instance is refused", "[slow]") {
    std::list<RawInstance> instances;
    while (instances.size() < 16384) {
        instances.emplace_back("strip");
    }
    CHECK(refusal().contains("at most 16384"));
    instances.pop_back();
    CHECK(refusal().empty());
}
