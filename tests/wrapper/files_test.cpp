// The loading and the state that all plugins with a file share, shown on the convolver.
#include <fstream>

#include "common/plugin/file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/rig.hpp"

using namespace heddle::test;
using heddle::FileStatus;
using heddle::host::WorkerMode;
namespace fs = std::filesystem;

namespace {

const Values raw{{"normalize", 0}};

FileStatus status(const Rig& rig) { return static_cast<FileStatus>(rig.instance.get("status")); }

// A response of one sample is a gain.
fs::path write_gain(const TemporaryFolder& folder, const std::string& name, float gain) {
    return folder.write(name, impulse(1, 1, gain), 48000);
}

// From the very first sample, with no wait for a worker.
double gain_of(Rig& rig) {
    rig.reset();
    return rig.render(impulse(2, 64))[0][0];
}

std::string saved_state(Rig& rig) {
    const TemporaryFolder folder;
    rig.instance.save_state(folder / "state");
    std::ifstream file(folder / "state/state.ttl");
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

TEST_CASE("a file loads with any kind of worker, or none") {
    const WorkerMode worker = GENERATE(WorkerMode::immediate, WorkerMode::thread, WorkerMode::none);
    const TemporaryFolder folder;
    Rig rig("convolver", raw, {.period = 128, .worker = worker});
    CHECK(gain_of(rig) == 1);
    rig.load(write_gain(folder, "half.wav", 0.5));
    CHECK(status(rig) == FileStatus::ready);
    CHECK(gain_of(rig) == Approx(0.5));
    rig.load("");
    CHECK(status(rig) == FileStatus::none);
    CHECK(gain_of(rig) == 1);
}

TEST_CASE("a moved project has its files from the first sample") {
    const WorkerMode worker = GENERATE(WorkerMode::immediate, WorkerMode::thread, WorkerMode::none);
    const TemporaryFolder folder;
    fs::create_directories(folder / "before/state");
    {
        Rig saved("convolver", {{"normalize", 0}, {"morph", 50}});
        saved.load(write_gain(folder, "before/state/salle d'été \"1\".wav", 0.5));
        saved.load(write_gain(folder, "before/state/second.wav", 0.5), "file2");
        saved.instance.save_state(folder / "before/state");
    }
    fs::rename(folder / "before", folder / "after");
    Rig rig("convolver", {}, {.period = 128, .worker = worker});
    rig.instance.restore_state(folder / "after/state");
    CHECK(gain_of(rig) == Approx(0.5));
    CHECK_FALSE(rig.log().contains("cannot"));
}

TEST_CASE("a bad file is named, and the last good one plays on and is saved") {
    const TemporaryFolder folder;
    Rig rig("convolver", raw);
    rig.load(write_gain(folder, "good.wav", 0.25));
    rig.load(folder / "absent.wav");
    CHECK(status(rig) == FileStatus::missing);
    CHECK(rig.log().contains((folder / "absent.wav").string()));
    rig.load(folder.write("words.wav", std::string(100, 'x')));
    CHECK(status(rig) == FileStatus::unsupported);
    CHECK(gain_of(rig) == Approx(0.25));
    CHECK(saved_state(rig).contains("good.wav"));
    rig.load(write_gain(folder, "next.wav", 0.5));
    CHECK(status(rig) == FileStatus::ready);
}

TEST_CASE("a file that is missing at a restore stays in the state, and the other plays") {
    const TemporaryFolder folder;
    fs::create_directory(folder / "state");
    {
        Rig saved("convolver", raw);
        saved.load(write_gain(folder, "state/kept.wav", 0.5));
        saved.load(write_gain(folder, "state/lost.wav", 0.25), "file2");
        saved.instance.save_state(folder / "state");
    }
    fs::remove(folder / "state/lost.wav");
    Rig rig("convolver");
    rig.instance.restore_state(folder / "state");
    CHECK(gain_of(rig) == Approx(0.5));
    CHECK(status(rig) == FileStatus::missing);
    CHECK(rig.log().contains("lost.wav"));
    CHECK_FALSE(rig.log().contains("kept.wav"));
    CHECK(saved_state(rig).contains("lost.wav"));
}

TEST_CASE("a preset leaves the file, and a state with no file unloads it") {
    const TemporaryFolder folder;
    Rig rig("convolver", raw);
    rig.instance.save_state(folder / "empty");
    rig.load(write_gain(folder, "half.wav", 0.5));
    rig.instance.apply_preset(rig.instance.plugin().presets().at(0).label);
    CHECK(saved_state(rig).contains("half.wav"));
    rig.instance.restore_state(folder / "empty");
    CHECK(gain_of(rig) == 1);
    CHECK(status(rig) == FileStatus::none);
}

TEST_CASE("a path of over 1,000 characters works, and one of 10,000 is refused") {
    const TemporaryFolder folder;
    std::string deep;
    while (deep.size() < 1000) {
        deep += "répertoire " + std::string(100, 'x') + "/";
    }
    fs::create_directories(folder / deep);
    Rig rig("convolver", raw);
    fs::rename(write_gain(folder, "half.wav", 0.5), folder / deep / "half.wav");
    rig.load(folder / deep / "half.wav");
    CHECK(gain_of(rig) == Approx(0.5));
    rig.load("/" + std::string(10000, 'y'));
    CHECK(status(rig) > FileStatus::ready);
    CHECK(gain_of(rig) == Approx(0.5));
}

TEST_CASE("a new file is crossfaded in during playback") {
    const TemporaryFolder folder;
    Rig rig("convolver", raw);
    rig.load(write_gain(folder, "loud.wav", 1));
    const Audio steady{Channel(9600, 0.5F)};
    rig.run(steady);
    rig.instance.send_file(write_gain(folder, "quiet.wav", 0.25));
    const Channel output = rig.run(steady)[0];
    CHECK(output.front() == Approx(0.5));
    CHECK(output.back() == Approx(0.125));
    for (std::size_t frame = 1; frame < output.size(); ++frame) {
        REQUIRE(std::abs(output[frame] - output[frame - 1]) < 0.002);
    }
}

TEST_CASE("a stored file that its controls spoilt loads once they are put right") {
    const TemporaryFolder folder;
    Rig saved("convolver", raw);
    saved.load(write_gain(folder, "short.wav", 0.5));
    saved.instance.set("trim_start", 200);
    CHECK(gain_of(saved) == Approx(0.5));
    saved.instance.save_state(folder / "state");
    Rig rig("convolver");
    rig.instance.restore_state(folder / "state");
    CHECK(gain_of(rig) == 1);
    rig.instance.set("trim_start", 0);
    CHECK(gain_of(rig) == Approx(0.5));
    CHECK(status(rig) == FileStatus::ready);
}

TEST_CASE("when the first file has gone or is spoilt, the second is not blamed") {
    const TemporaryFolder folder;
    Rig rig("convolver", raw);
    rig.load(write_gain(folder, "gone.wav", 0.5));
    fs::remove(folder / "gone.wav");
    if (GENERATE(false, true)) {
        folder.write("gone.wav", std::string(100, 'x'));
    }
    rig.load(write_gain(folder, "sound.wav", 0.5), "file2");
    CHECK(rig.log().contains("gone.wav"));
    CHECK_FALSE(rig.log().contains("sound.wav"));
}

TEST_CASE("instances with the same file and settings share what is prepared") {
    const TemporaryFolder folder;
    const fs::path file = write_gain(folder, "shared.wav", 0.5);
    Rig first("convolver", raw);
    first.load(file);
    // With its size and time unchanged, the new content shows only if the file is read again.
    const auto written = fs::last_write_time(file);
    write_gain(folder, "shared.wav", 0.25);
    fs::last_write_time(file, written);
    Rig alike("convolver", raw);
    alike.load(file);
    CHECK(gain_of(alike) == Approx(0.5));
    Rig unlike("convolver", {{"normalize", 0}, {"reverse", 1}});
    unlike.load(file);
    CHECK(gain_of(unlike) == Approx(0.25));
}
