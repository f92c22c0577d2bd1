// The command's options that need Heddle's own bundle.
#include <sys/stat.h>

#include "tests/tools/checks.hpp"

using namespace heddle::test;

namespace {

struct Installed : Sandbox {
    Installed() {
        environment = {"LV2_PATH=" + heddle_folder(), "XDG_CONFIG_HOME="};
        write("in.wav", Sound::noise(4000, 2));
    }
};

}  // namespace

TEST_CASE_METHOD(Installed, "doctor saves the device and the latency, and keeps the other lines") {
    std::filesystem::create_directories(path(".config/heddle"));
    write_text(".config/heddle/settings.conf", "# mine\nPeriods=9\n");
    succeeded(heddle({"doctor", "--device", "threads", "--periods", "2", "--save"}));
    CHECK(read_text(".config/heddle/settings.conf") == "# mine\ndevice = threads\nperiods = 2\n");
    check_mentions(succeeded(heddle({"doctor"})).out, "256 frames");

    CHECK(heddle({"doctor", "--device", "cuda:99", "--save"}).status == 1);
    check_mentions(read_text(".config/heddle/settings.conf"), "device = threads");
    write_text(".config/heddle/settings.conf", "\ndevice = fast\n");
    const Outcome mistaken = heddle({"doctor"});
    CHECK(mistaken.status == 1);
    check_mentions(mistaken.out, "line 2");
    succeeded(heddle({"doctor", "--device", "threads", "--save"}));
    CHECK(read_text(".config/heddle/settings.conf") == "\ndevice = threads\n");
    write_text(".config/heddle/settings.conf", "periods = many\n");
    check_mentions(heddle({"doctor", "--device", "threads", "--save"}).out, "line 1");
}

TEST_CASE_METHOD(Installed, "doctor leads out of settings that cannot be met") {
    std::filesystem::create_directories(path(".config/heddle"));
    write_text(".config/heddle/settings.conf",
               "\xEF\xBB\xBF"
               "device = cuda:99\r\nperiods = 3\r\n");
    check_mentions(heddle({"doctor"}).out, "heddle doctor --device auto --save");
    succeeded(heddle({"doctor", "--device", "cpu", "--periods", "auto", "--save"}));
    CHECK(read_text(".config/heddle/settings.conf") == "device = cpu\nperiods = auto\n");
    check_mentions(succeeded(heddle({"doctor", "--save"})).out, "Nothing was saved");
}

TEST_CASE_METHOD(Installed, "--force does not reach a second response, nor a recording") {
    write("second.wav", Sound::noise(50, 1));
    const std::string before = read_text("second.wav");
    check_refused(heddle({"render", "in.wav", "-f", "-o", "second.wav",
                          "convolver:file=in.wav,file2=second.wav"}),
                  "would overwrite the input");
    check_refused(heddle({"fit", "-f", "in.wav", "second.wav"}), "only a .csv file");
    CHECK((read_text("second.wav") == before));
}

TEST_CASE_METHOD(Installed, "render waits for an echo at the end of a long response") {
    Sound response{.samples = std::vector<float>(8 * 8000 + 1)};
    response.samples.front() = response.samples.back() = 0.5F;
    write("echo.wav", response);
    write("click.wav", {.samples = {0.5F}});
    succeeded(
        heddle({"render", "click.wav", "-o", "out.wav", "convolver:file=echo.wav,normalize=off"}));
    CHECK(read("out.wav").samples.at(2 * 8 * 8000) == Approx(0.25).margin(1e-4));
}

TEST_CASE_METHOD(Installed, "a response that cannot be loaded gets only the plugin's refusal") {
    write_text("cut.wav", read_text("in.wav").substr(0, 2000));
    REQUIRE(mkfifo(path("pipe.wav").c_str(), 0600) == 0);
    const std::string file = GENERATE("cut.wav", "pipe.wav");
    const Outcome outcome = heddle({"render", "in.wav", "-o", "out.wav", "convolver:file=" + file});
    check_refused(outcome, "cannot load");
    CHECK_FALSE(outcome.err.contains("warning"));
}

TEST_CASE_METHOD(Installed, "units are known without LV2's own specifications") {
    succeeded(heddle({"render", "in.wav", "-o", "out.wav", "reverb:decay=0.2s,mix=20%"}));
    check_mentions(succeeded(heddle({"info", "convolver"})).out, "0 to 500 ms");
}

TEST_CASE_METHOD(Installed, "--format takes an extension with or without its dot") {
    const std::string format = GENERATE("flac", ".flac");
    succeeded(heddle({"render", "in.wav", "-o", "out/", "--format", format, "strip"}));
    CHECK(std::filesystem::exists(path("out/in.flac")));
}

TEST_CASE_METHOD(Installed, "--preset goes to the plugins that have it") {
    const auto render = [&](const Words& words) {
        Words all{"render", "in.wav", "-f", "-o", "out.wav", "--tail", "0"};
        all.append_range(words);
        return heddle(all);
    };
    const auto sound_of = [&](const Words& words) {
        succeeded(render(words));
        return read("out.wav").samples;
    };
    write("cabinet.wav", Sound::noise(50, 1, 2));
    const std::string convolver = "convolver:file=cabinet.wav";
    const std::vector<float> by_option = sound_of({"--preset", "cabinet", "strip", convolver});
    CHECK(by_option == sound_of({"strip", convolver + ",preset=Cabinet"}));
    CHECK(by_option != sound_of({"strip", convolver}));
    check_refused(render({"--preset", "cabinet", "reverb"}), "has a preset 'cabinet'");
}

TEST_CASE_METHOD(Installed, "a few files are rendered on the CPU unless a device is chosen") {
    check_mentions(succeeded(heddle({"render", "in.wav", "-o", "a.wav", "strip"})).out,
                   "on the CPU, which suits so few");
    check_mentions(
        succeeded(heddle({"render", "--device", "threads", "in.wav", "-o", "b.wav", "strip"})).out,
        "worker threads");
    CHECK(read("a.wav").samples == read("b.wav").samples);
}

TEST_CASE_METHOD(Installed, "LV2_PATH may name folders from the working one or from home") {
    std::filesystem::create_directory_symlink(heddle_folder(), path("plugins"));
    environment.emplace_back(GENERATE("LV2_PATH=:absent:plugins", "LV2_PATH=~/plugins",
                                      "LV2_PATH=$UNSET/lv2:$HOME/plugins"));
    check_mentions(succeeded(heddle({"list"})).out, "strip");
    environment.insert(environment.end(), {"LIST=/absent:plugins", "LV2_PATH=$LIST"});
    check_mentions(succeeded(heddle({"list"})).out, "strip");
}

TEST_CASE_METHOD(Installed, "doctor sees a second copy in a folder that a variable names") {
    std::filesystem::create_directories(path("old/heddle.lv2"));
    write_text("old/heddle.lv2/manifest.ttl", "");
    environment.push_back("LV2_PATH=" + heddle_folder() + ":$HOME/old");
    check_mentions(heddle({"doctor"}).out, path("old/heddle.lv2").string());
}

TEST_CASE_METHOD(Installed, "the shell completes a control after others") {
    const std::filesystem::path tests =
        (std::filesystem::path(BUILD_ROOT) / __FILE__).parent_path();
    environment.push_back("SCRIPT=" + (tests / "../../tools/packaging/heddle.bash").string());
    wrapper = {"bash", "-c", R"(source "$SCRIPT"
        COMP_LINE="heddle render in.wav $1" COMP_WORDS=(heddle render in.wav "$1") COMP_CWORD=3
        COMP_POINT=${#COMP_LINE}
        _heddle "$0" "${1##*[:=]}" in.wav
        echo "${COMPREPLY[*]}")"};
    CHECK(heddle({"convolver:mor"}).out == "morph=\n");
    CHECK(heddle({"convolver:mix=2,width=3,fi"}).out == "3,file= 3,file2=\n");
}
