// What render refuses, and that a refusal or an interruption loses nothing.
#include <sndfile.h>

#include <csignal>
#include <thread>

#include "tests/tools/checks.hpp"

namespace heddle::test {
namespace {

namespace fs = std::filesystem;

struct Refusal : Sandbox {
    Refusal() {
        write("in.wav", Sound::noise(20000, 1));
        write_text("old.wav", "precious");
    }

    void check_harmless(Words words, const std::string& reason) const {
        const auto before = names();
        const std::string input = read_text("in.wav");
        words.insert(words.begin(), "render");
        check_refused(heddle(words), reason);
        CHECK(names() == before);
        CHECK((read_text("in.wav") == input));
        CHECK(read_text("old.wav") == "precious");
    }
};

TEST_CASE_METHOD(Refusal, "a mistake in a chain is named", "[command]") {
    const auto [stage, reason] = GENERATE(table<std::string, std::string>({
        {"nothing", "no plugin 'nothing'"},
        {"http://example.org/a.b:gain=1", "no plugin 'http://example.org/a.b'"},
        {"gain=3", "write PLUGIN:NAME=VALUE"},
        {"urn:mock:mono:halve", "write PLUGIN:NAME=VALUE"},
        {"urn:mock:mono:volume=1", "no control 'volume'"},
        {"urn:mock:mono:latency=1", "no control 'latency'"},
        {"urn:mock:mono:gain=25", "it takes -60 to 24 dB"},
        {"urn:mock:mono:gain=loud", "cannot be 'loud'"},
        {"urn:mock:mono:gain=nan", "cannot be 'nan'"},
        {"urn:mock:mono:gain=1,5", "cannot be '1,5'"},
        {"urn:mock:mono:gain=", "cannot be ''"},
        {"urn:mock:mono:delay=1.5", "whole numbers"},
        {"urn:mock:mono:halve=2", "on or off"},
        {"urn:mock:mono:sign=0", "Upside down (-1), Upright (1)"},
        {"urn:mock:mono:preset=Loud", "no preset 'Loud'; 'heddle info urn:mock:mono' lists"},
        {"urn:mock:mono:file=absent", "cannot read 'absent'"},
        {"urn:mock:mono:file=in.wav", "no number in"},
        {"urn:mock:mono:file=.", "not a folder"},
        {"urn:mock:mono:state=.", "cannot read a plugin's state"},
        {"urn:mock:stereo:file=in.wav", "takes no file"},
        {"urn:mock:stereo:file2=in.wav", "no control 'file2'"},
        {"urn:mock:mono:gap=1,feedback=2", "not a finite number"},
    }));
    check_harmless({"in.wav", "-f", "-o", "old.wav", stage}, reason);
}

TEST_CASE_METHOD(Refusal, "render never overwrites an input", "[command]") {
    fs::create_symlink("in.wav", path("soft.wav"));
    fs::create_hard_link(path("in.wav"), path("hard.wav"));
    for (const char* output :
         {"in.wav", "./in.wav", "soft.wav", "hard.wav", ".", "new/../in.wav"}) {
        CAPTURE(output);
        check_harmless({"in.wav", "-f", "-o", output, "urn:mock:mono"},
                       "would overwrite the input");
    }
    check_harmless({"in.wav", "-f", "-o", "new/../", "urn:mock:mono"}, "would overwrite the input");
    check_harmless({"in.wav", "-f", "-o", "old.wav", "urn:mock:mono:file=old.wav"},
                   "would overwrite the input");
}

TEST_CASE_METHOD(Refusal, "render checks its outputs before it starts", "[command]") {
    write("in.aiff", Sound::noise(10, 1));
    check_harmless({"in.wav", "-o", "old.wav", "urn:mock:mono"}, "--force");
    check_harmless({"in.wav", "in.aiff", "-o", "out/", "urn:mock:mono"}, "would both be written");
    check_harmless({"in.wav", "in.aiff", "-o", "out.wav", "urn:mock:mono"}, "need a folder");
    check_harmless({"in.wav", "-o", "out.xyz", "urn:mock:mono"}, "must end in one of");
    check_harmless({"in.wav", "-o", "out.flac", "--bits", "float", "urn:mock:mono"},
                   "--bits float");
    check_harmless({"in.wav", "-o", "absent/out.wav", "urn:mock:mono"}, "cannot write");
    check_harmless({"in.wav", "-o", "out.wav", "--rate", "48000", "urn:mock:mono"}, "is for MIDI");
    check_harmless({"in.wav", "-o", "out.wav"}, "at least one plugin");
    check_harmless({"in.wav", "urn:mock:mono", "in.aiff", "-o", "out/"}, "input files first");
}

TEST_CASE_METHOD(Refusal, "a bad input is refused with its cause", "[command]") {
    Sound flac = Sound::noise(20000, 1);
    flac.format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
    write("cut.flac", flac);
    fs::resize_file(path("cut.flac"), 20000);
    write_text("empty.wav", "");
    write("header.wav", {});
    write("nan.wav", {.samples = {0, NAN}});
    write("odd.wav", Sound::noise(10, 1, 1, 12345));
    write("slow.wav", Sound::noise(10, 1, 1, 1));
    for (const auto& [name, reason] : {std::pair{"absent.wav", "No such file"},
                                       {".", "is a folder"},
                                       {"cut.flac", "cut short"},
                                       {"empty.wav", "is empty"},
                                       {"header.wav", "no audio"},
                                       {"nan.wav", "not a finite number"},
                                       {"odd.wav", "12345 Hz is an odd rate"},
                                       {"slow.wav", "sample rate of 1 Hz"}}) {
        check_harmless({name, "-f", "-o", "old.wav", "urn:mock:mono"}, reason);
    }
}

TEST_CASE_METHOD(Refusal, "a file that lacks its end is rendered, with a warning", "[command]") {
    Sound sound = Sound::noise(20000, 1);
    sound.format = SF_FORMAT_FLOAT | GENERATE(as<int>(), SF_FORMAT_WAV, SF_FORMAT_RF64,
                                              SF_FORMAT_W64, SF_FORMAT_AIFF, SF_FORMAT_AU);
    write("in.wav", sound);
    fs::resize_file(path("in.wav"), fs::file_size(path("in.wav")) - 4 * 5000);
    const Outcome outcome =
        succeeded(heddle({"render", "in.wav", "-o", "out.wav", "urn:mock:mono"}));
    check_mentions(outcome.err, "shorter than its header says");
    CHECK(read("out.wav").samples.size() == 15000);
}

TEST_CASE_METHOD(Refusal, "a failed write leaves no file", "[command]") {
    const std::string output = GENERATE("out.wav", "out.flac", "out.ogg", "out.aiff");
    const Words words{"in.wav", "-o", output, "urn:mock:mono"};
    succeeded(heddle({"render", "in.wav", "-o", "whole-" + output, "urn:mock:mono"}));
    const auto bytes = fs::file_size(path("whole-" + output));
    for (const auto limit : {bytes / 2, bytes - 30}) {
        wrapper = {"prlimit", "--fsize=" + std::to_string(limit)};
        check_harmless(words, "cannot write");
    }
}

TEST_CASE_METHOD(Refusal, "a signal leaves no file, and the old one as it was", "[command]") {
    const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
    write("in.wav", Sound::noise(10, 1, 1, 192000));
    const auto before = names();
    const pid_t process = start({"render", "in.wav", "-f", "-o", "old.wav", "--block", "1",
                                 "--tail", "3600", "urn:mock:mono:feedback=1"});
    for (int i = 0; i < 10000 && names() == before; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    CHECK(names() != before);
    kill(process, signal);
    CHECK(finish(process).status == -signal);
    CHECK(names() == before);
    CHECK(read_text("old.wav") == "precious");
}

}  // namespace
}  // namespace heddle::test
