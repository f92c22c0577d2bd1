// Programs that read the bundle, or run one plugin over a file.
#include <format>
#include <ranges>

#include "tests/hosts/outside.hpp"
#include "tests/support/catch.hpp"

using namespace heddle::test;

namespace {

// These hosts state no block length and allow for no latency. They send neither notes nor files.
// `command` gives the words that turn in.wav into out.wav.
void check_file_tool(const std::function<Words(const std::string& name, const std::string& in,
                                               const std::string& out)>& command) {
    const Studio studio;
    const ScopedVariable device("HEDDLE_DEVICE", "auto");
    for (const std::string& name : plugin_names()) {
        if (is_instrument(name) || !studio.file_of(name).empty()) {
            continue;
        }
        CAPTURE(name);
        // They count a side chain as inputs.
        const heddle::host::Plugin& plugin = world().find(name);
        const Audio input =
            noise(plugin.audio_inputs.size() + plugin.side_chain_inputs.size(), 6000);
        run_host(command(name, studio.write("in.wav", input, 48000), studio / "out.wav"));
        const Audio output = read_audio(studio / "out.wav").audio;
        CHECK(to_db(peak_difference(output, studio.expected(name, input))) < -90);
        CHECK(to_db(peak_difference({output[0]}, {input[0]})) > -40);
    }
}

}  // namespace

TEST_CASE("the Turtle passes lv2_validate", "[slow]") {
    Words words{"lv2_validate"};
    for (const auto& entry : std::filesystem::directory_iterator(bundle_path())) {
        if (entry.path().extension() == ".ttl") {
            words.push_back(entry.path());
        }
    }
    CHECK(run_host(words).contains("Found 0 errors"));
}

TEST_CASE("lv2lint has no error or warning for any plugin", "[.][lv2lint]") {
    // It needs the specification's bundles.
    const ScopedVariable path("LV2_PATH", bundle_path().parent_path().string() + ":/usr/lib/lv2");
    Words words{"lv2lint", "-M", "nopack", "-E", "warn"};
    for (const std::string library :
         {"ld-linux", "libcairo", "libcsv", "libsndfile", "libsoxr", "libX11"}) {
        words.insert(words.end(), {"-l", library + "*"});
    }
    // The project has neither.
    words.insert(words.end(), {"-t", "Plugin Author Email", "-t", "Plugin Author Homepage"});
    const Words uris = world().uris();
    words.append_range(uris);
    const std::string report = run_host(words);
    for (const std::string& uri : uris) {
        CHECK(report.contains("<" + uri + ">"));
    }
}

TEST_CASE("lv2apply gets output that is not shifted", "[slow]") {
    check_file_tool([](const std::string& name, const std::string& in, const std::string& out) {
        Words words{"lv2apply", "-i", in, "-o", out};
        for (const auto& [symbol, value] : busy_settings(name)) {
            words.insert(words.end(), {"-c", symbol, std::to_string(value)});
        }
        words.push_back("urn:heddle:" + name);
        return words;
    });
}

TEST_CASE("ffmpeg gets output that is not shifted", "[.][ffmpeg]") {
    check_file_tool([](const std::string& name, const std::string& in, const std::string& out) {
        Words controls;
        for (const auto& [symbol, value] : busy_settings(name)) {
            controls.push_back(std::format("{}={}", symbol, value));
        }
        const std::string filter = std::format(R"(lv2=p='urn\:heddle\:{}':c={:s})", name,
                                               std::views::join_with(controls, '|'));
        return Words{"ffmpeg", "-nostdin", "-y", "-i", in, "-af", filter, "-c:a", "pcm_f32le", out};
    });
}
