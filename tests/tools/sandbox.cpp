#include "tests/tools/sandbox.hpp"

#include <unistd.h>

#include <fstream>
#include <random>
#include <sndfile.hh>
#include <sstream>

#include "tests/support/process.hpp"

namespace heddle::test {
namespace fs = std::filesystem;

std::string mock_folder() { return BUILD_ROOT "/tests/tools/lv2"; }
std::string instrument_folder() { return BUILD_ROOT "/tests/tools/instrument"; }
std::string heddle_folder() { return BUILD_ROOT "/lv2"; }

Sound Sound::noise(size_t frames, int channels, unsigned seed, int rate) {
    std::mt19937 random(seed);
    Sound sound{rate, channels, std::vector<float>(frames * channels)};
    for (float& sample : sound.samples) {
        sample = (static_cast<int>(random() % 16384) - 8192) / 32768.0F;  // exact in 16 bits
    }
    return sound;
}

Sandbox::Sandbox() : environment{"LV2_PATH=" + mock_folder()}, root_(fs::canonical(folder_ / "")) {
    fs::create_directory(path(""));
}

pid_t Sandbox::start(const Words& arguments) const {
    // Tests that run in the background of a shell would pass on an ignored SIGINT.
    Words words{"env",
                "--default-signal",
                "--chdir=" + path("").string(),
                "--unset=HEDDLE_DEVICE",
                "--unset=HEDDLE_PERIODS",
                "--unset=XDG_CONFIG_HOME",
                "HOME=" + path("").string()};
    for (const Words& more : {environment, wrapper, Words{BUILD_ROOT "/tools/heddle"}, arguments}) {
        words.append_range(more);
    }
    return start_program(words, root_ / "out", STDIN_FILENO, root_ / "err");
}

Outcome Sandbox::finish(pid_t process) const {
    return {wait_for_program(process), read_text("../out"), read_text("../err")};
}

std::set<std::string> Sandbox::names() const {
    std::set<std::string> all;
    for (const fs::directory_entry& entry : fs::directory_iterator(path(""))) {
        all.insert(entry.path().filename());
    }
    return all;
}

void Sandbox::write(const std::string& name, const Sound& sound) const {
    const int format = sound.format != 0 ? sound.format : SF_FORMAT_WAV | SF_FORMAT_FLOAT;
    SndfileHandle file(path(name), SFM_WRITE, format, sound.channels, sound.rate);
    file.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);  // which also scales as reading does
    file.write(sound.samples.data(), sound.samples.size());
}

Sound Sandbox::read(const std::string& name) const {
    SndfileHandle file(path(name));
    if (file.error() != 0) {
        throw std::runtime_error("cannot read " + name);
    }
    Sound sound{file.samplerate(), file.channels(),
                std::vector<float>(file.frames() * file.channels()), file.format()};
    file.read(sound.samples.data(), sound.samples.size());
    return sound;
}

void Sandbox::write_text(const std::string& name, const std::string& text) const {
    std::ofstream(path(name)) << text;
}

std::string Sandbox::read_text(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
}

}  // namespace heddle::test
