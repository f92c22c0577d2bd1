#include "tests/hosts/outside.hpp"

#include <format>
#include <ranges>

#include "tests/support/process.hpp"
#include "tests/support/scene.hpp"

namespace heddle::test {
namespace {

std::string preset_turtle(const std::string& name, const std::filesystem::path& file) {
    std::string text =
        std::format("<{}> a pset:Preset ; lv2:appliesTo <urn:heddle:{}> ; rdfs:label \"Busy\"",
                    Studio::preset_uri(name), name);
    for (const auto& [symbol, value] : busy_settings(name)) {
        text += std::format(" ;\n lv2:port [ lv2:symbol \"{}\" ; pset:value {:e} ]", symbol, value);
    }
    if (!file.empty()) {
        text += " ;\n state:state [ <urn:heddle:file> <../../" + file.filename().string() + "> ]";
    }
    return text + " .\n";
}

}  // namespace

std::filesystem::path bundle_path() { return std::getenv("HEDDLE_BUNDLE"); }

std::string run_host(const Words& words) {
    Words bounded{"timeout", "-k", "10", "400"};
    bounded.append_range(words);
    const Finished finished = run_program(bounded);
    if (finished.status != 0) {
        throw std::runtime_error(std::format("{:s} ended with status {}:\n{}",
                                             std::views::join_with(words, ' '), finished.status,
                                             finished.output));
    }
    return finished.output;
}

Values busy_settings(const std::string& name) {
    const Values strip{
        {"hp_on", 1}, {"hp_freq", 300}, {"eq2_gain", 6}, {"comp_on", 1}, {"comp_threshold", -30}};
    return std::map<std::string, Values>{
        {"bank", {{"filters", 64}, {"pitch", 120}, {"decay", 0.2F}, {"mix", 50}}},
        {"convolver", {{"mix", 50}}},
        {"graphic-eq", {{"band10", 6}, {"band25", -9}}},
        {"ladder", {{"drift", 0}, {"phase_reset", 1}, {"cutoff", 1500}}},
        {"reverb", {{"modulation", 0}, {"decay", 0.5F}, {"mix", 50}}},
        {"sampler", {{"source", 1}}},
        {"strip", strip},
        {"strip-mono", strip},
        {"vocoder", {{"bands", 16}, {"sibilance", 0}}}}[name];
}

bool is_instrument(const std::string& name) { return world().find(name).audio_inputs.empty(); }

std::size_t latency_at(std::size_t period) {
    return std::getenv("HEDDLE_DEVICE") == std::string("cpu") ? 0 : period;
}

Studio::Studio()
    : lv2_path_("LV2_PATH", std::format("{}:{}:{}", bundle_path().parent_path().string(),
                                        TAPE_PLUGINS, (*this / "lv2").string())),
      home_("HOME", *this / ""),
      configuration_("XDG_CONFIG_HOME", *this / ".config"),
      cache_("XDG_CACHE_HOME", *this / ".cache"),
      tapes_("HEDDLE_TAPES", *this / "") {
    std::string presets = R"(
@prefix lv2: <http://lv2plug.in/ns/lv2core#> .
@prefix pset: <http://lv2plug.in/ns/ext/presets#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix state: <http://lv2plug.in/ns/ext/state#> .
)";
    for (const std::string& name : plugin_names()) {
        presets += preset_turtle(name, files_[name] = file_for(name, *this));
    }
    std::filesystem::create_directories(*this / "lv2/busy.lv2");
    write("lv2/busy.lv2/manifest.ttl", presets);
}

std::string Studio::preset_uri(const std::string& name) { return "urn:heddle-test:busy:" + name; }

void Studio::make_busy(Rig& rig, const std::string& name) const {
    for (const auto& [symbol, value] : busy_settings(name)) {
        rig.instance.set(symbol, value);
    }
    if (!file_of(name).empty()) {
        rig.load(file_of(name));
    }
}

Audio Studio::expected(const std::string& name, const Audio& input) const {
    const ScopedVariable device("HEDDLE_DEVICE", "cpu");
    Rig rig(name);
    make_busy(rig, name);
    if (is_instrument(name)) {
        for (const auto& [frame, bytes] : one_note) {
            rig.instance.send_midi(frame, bytes);
        }
    }
    return rig.render(input);
}

}  // namespace heddle::test
