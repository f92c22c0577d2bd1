#include "tools/command/render/plan.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <map>

#include "tools/command/messages.hpp"
#include "tools/command/render/midi_file.hpp"
#include "tools/command/render/sound_file.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

namespace fs = std::filesystem;

// The same for every name and link of one file.
using Identity = std::pair<dev_t, ino_t>;

std::optional<Identity> identity_of(const std::string& path) {
    struct stat found{};
    return stat(path.c_str(), &found) == 0 ? std::optional(Identity(found.st_dev, found.st_ino))
                                           : std::nullopt;
}

fs::path resolved(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

// The first word is a file; the chain begins at the next word that names a plugin.
std::vector<std::string> read_words(host::World& world, const std::vector<std::string>& words,
                                    Chain& chain) {
    std::vector<std::string> inputs;
    for (const std::string& word : words) {
        const bool looks_like_file = identity_of(word) || fs::path(word).has_extension();
        const std::string_view name = plugin_name_in(word);
        const bool looks_like_stage = word.contains(':') && !identity_of(word);
        if (!inputs.empty() &&
            (!chain.empty() || !looks_like_file || looks_like_stage || world.has(name))) {
            if (identity_of(word) && !world.has(name)) {
                fail("{} comes after a plugin: name the input files first", word);
            }
            chain.push_back(parse_stage(world, word));
        } else if (access(word.c_str(), R_OK) != 0) {
            fail("cannot read {}: {}", word, std::strerror(errno));
        } else if (fs::is_directory(word)) {
            fail("{} is a folder: name the files in it", word);
        } else {
            inputs.push_back(word);
        }
    }
    if (chain.empty()) {
        fail("name at least one plugin after the input files; 'heddle list' shows them");
    }
    for (const Stage& stage : chain) {
        if (stage.plugin->audio_inputs.empty() && &stage != &chain.front()) {
            fail("{} takes no audio input, so it can only come first",
                 short_name(stage.plugin->uri));
        }
        if (stage.files.size() > 1) {
            fail("{}: file= must name one file, not a folder", short_name(stage.plugin->uri));
        }
    }
    return inputs;
}

void check_can_play(const host::Plugin& first, const std::string& input) {
    const std::string name = short_name(first.uri);
    if (!is_midi_file(input)) {
        if (first.audio_inputs.empty()) {
            fail("{} takes no audio input, and {} is not a MIDI file", name, input);
        }
    } else if (!takes_midi(first) || first.audio_outputs.empty()) {
        fail("{} is a MIDI file, so the chain must begin with an instrument, not {}", input, name);
    }
}

bool output_is_folder(const RenderOptions& options, size_t inputs) {
    const fs::path output = options.output;
    if (fs::is_directory(output) || !output.has_filename()) {
        return true;
    }
    if (inputs > 1 && (output.has_extension() || fs::exists(output))) {
        fail("{} need a folder for their outputs, such as '-o rendered/'",
             counted(inputs, "input"));
    }
    return inputs > 1;
}

void check_outputs(const Plan& plan) {
    std::map<std::optional<Identity>, std::string> inputs;
    for (const Task& task : plan.tasks) {
        inputs[identity_of(task.input)] = task.input;
    }
    for (const Stage& stage : plan.chain) {
        for (const std::string& file : stage.files) {
            inputs[identity_of(file)] = file;
        }
        inputs[identity_of(stage.second_file)] = stage.second_file;
    }
    std::map<fs::path, std::string> sources;
    for (const Task& task : plan.tasks) {
        const auto [other, is_new] = sources.emplace(task.output.path, task.input);
        if (!is_new) {
            fail("{} and {} would both be written to {}", other->second, task.input,
                 task.output.name);
        }
        const auto existing = identity_of(task.output.path);
        if (!existing) {
            continue;
        }
        if (inputs.contains(existing)) {
            fail("writing {} would overwrite the input {}", task.output.name, inputs[existing]);
        }
        if (!fs::is_regular_file(task.output.path)) {
            fail("{} is not an ordinary file", task.output.name);
        }
        if (!task.output.may_replace) {
            fail("{} exists; --force replaces it", task.output.name);
        }
    }
}

void give_preset(Chain& chain, const std::string& name) {
    bool found = false;
    for (Stage& stage : chain) {
        if (const host::Preset* preset = stage.plugin->find_preset(name)) {
            stage.preset = stage.preset.empty() ? preset->uri : stage.preset;
            found = true;
        }
    }
    if (!found) {
        fail("no plugin in the chain has a preset '{}'; 'heddle info PLUGIN' lists them", name);
    }
}

// 0 if it is not a sound file. The plugin says what is wrong with it, if anything is.
double seconds_in(const std::string& path) {
    SF_INFO info{};
    const SoundFile file(fs::is_regular_file(path) ? sf_open(path.c_str(), SFM_READ, &info)
                                                   : nullptr);
    return file && info.frames != SF_COUNT_MAX ? static_cast<double>(info.frames) / info.samplerate
                                               : 0;
}

double latest_echo_seconds(const Chain& chain) {
    constexpr double most_stretch = 2;
    double total = 0;
    for (const Stage& stage : chain) {
        if (!takes_midi(*stage.plugin)) {
            double longest = seconds_in(stage.second_file);
            for (const std::string& file : stage.files) {
                longest = std::max(longest, seconds_in(file));
            }
            total += most_stretch * longest;
        }
    }
    return total;
}

}  // namespace

Plan plan_render(host::World& world, const RenderOptions& options) {
    if (options.output.empty()) {
        fail("the name of the output is empty");
    }
    Plan plan;
    const std::vector<std::string> inputs = read_words(world, options.words, plan.chain);
    if (!options.preset.empty()) {
        give_preset(plan.chain, options.preset);
    }
    const bool to_folder = output_is_folder(options, inputs.size());
    if (!to_folder && !options.format.empty()) {
        fail("--format is for outputs in a folder; a single output's name gives its format");
    }
    if (options.midi_rate && std::ranges::none_of(inputs, is_midi_file)) {
        fail("--rate is for MIDI files; audio keeps its own rate");
    }
    const std::string format = options.format.empty() ? "wav" : options.format;
    for (const std::string& input : inputs) {
        check_can_play(*plan.chain.front().plugin, input);
        fs::path output = options.output;
        if (to_folder) {
            output /= fs::path(input).stem();
            output += format.starts_with('.') ? format : "." + format;
        }
        plan.tasks.push_back({input,
                              {output, resolved(output), OutputFormat::choose(output, options.bits),
                               options.force}});
    }
    check_outputs(plan);
    plan.latest_echo_seconds = latest_echo_seconds(plan.chain);
    if (std::error_code error;
        to_folder && !fs::create_directories(resolved(options.output), error) && error) {
        fail("cannot make the folder {}: {}", options.output, error.message());
    }
    return plan;
}

}  // namespace heddle::command
