#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/rig.hpp"

using namespace heddle::test;

namespace {

const ScopedVariable search_path("LV2_PATH", BUILD_ROOT "/lv2");
constexpr const char* script = SCRIPTS "/two-machines";
constexpr const char* heddle_command = BUILD_ROOT "/tools/heddle";

// The tone repeats every 200 frames, so one of that many delays fits.
std::size_t longest_exact_inverse(const Audio& take) {
    std::size_t longest = 0;
    for (std::size_t delay = 0; delay < 200; ++delay) {
        for (std::size_t frame = delay, run = 0; frame < take[0].size(); ++frame) {
            run = take[1][frame] == -take[0][frame - delay] ? run + 1 : 0;
            longest = std::max(longest, run);
        }
    }
    return longest;
}

}  // namespace

TEST_CASE("a mistake in the chains is named before JACK is needed") {
    const TemporaryFolder folder;
    const auto [text, cause] = GENERATE(table<std::string, std::string>(
        {{"{\n\"a\": [\"strip\"]\n\"b\": []}", "json: parse error at line 3"},
         {"{}", "name some chains"},
         {R"({"a": "strip", "a": "reverb"})", "two chains"},
         {R"({"a": [1]})", "list of plugins"},
         {R"({"a": " strip ", "b": ["strip", "revreb"]})", "chain 'b': no plugin 'revreb'"},
         {R"({"a:b": "strip"})", "no colon"},
         {"\xEF\xBB\xBF// note\r\n{\"a\": \"strip:gian=1\"}", "no control 'gian'"}}));
    const Finished finished = run_program({"timeout", "60", heddle_command, "serve",
                                           folder.write("chains.json", text), "--device", "cpu"});
    CAPTURE(finished.output);
    CHECK(finished.status == 1);
    CHECK(finished.output.contains(cause));
}

TEST_CASE("audio comes back exact over NetJACK2, and again after the server restarts",
          "[.network]") {
    const TemporaryFolder folder;
    const auto chains = folder.write(
        "chains.json", R"({"flip": ["strip:polarity=on", "strip"], "keys": ["ladder", "reverb"]})");
    const Finished finished =
        run_program({"timeout", "280", script, heddle_command, chains, folder / ""});
    CAPTURE(finished.output);
    REQUIRE(finished.status == 0);
    for (const std::string name : {"first", "restarted"}) {
        const Audio take = read_audio(folder / (name + ".wav")).audio;
        CHECK(peak({take[1]}) > 0.1);
        // A crowded machine may lose a period here and there.
        CHECK(longest_exact_inverse(take) >= 24000);
        CHECK(finished.output.contains(name + " adds 4096 frames"));
    }
}
