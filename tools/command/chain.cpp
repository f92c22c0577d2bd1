#include "tools/command/chain.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "tools/command/control_value.hpp"
#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

namespace fs = std::filesystem;

bool starts_with_setting(std::string_view text) {
    const std::string_view name = trimmed(text.substr(0, text.find('=')));
    return text.contains('=') && !name.empty() &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

// A comma separates only where NAME= follows it, so most paths and labels need no escapes.
std::vector<std::string> split_settings(std::string_view text) {
    std::vector<std::string> settings(1);
    for (size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i).starts_with("\\,")) {
            settings.back() += text[++i];
        } else if (text[i] == ',' && starts_with_setting(text.substr(i + 1))) {
            settings.emplace_back();
        } else {
            settings.back() += text[i];
        }
    }
    return settings;
}

std::string readable_path(std::string_view typed) {
    std::string path(typed);
    // The shell leaves a tilde in the middle of a word alone.
    if (const char* home = std::getenv("HOME"); home && path.starts_with("~/")) {
        path.replace(0, 1, home);
    }
    if (access(path.c_str(), R_OK) != 0) {
        fail("cannot read '{}': {}", path, std::strerror(errno));
    }
    return fs::absolute(path);
}

std::vector<std::string> files_at(const std::string& path) {
    if (!fs::is_directory(path)) {
        return {path};
    }
    std::vector<std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    if (files.empty()) {
        fail("the folder '{}' holds no files", path);
    }
    std::ranges::sort(files);
    return files;
}

void add_setting(Stage& stage, std::string_view setting) {
    const host::Plugin& plugin = *stage.plugin;
    const size_t equals = setting.find('=');
    const std::string_view name = trimmed(setting.substr(0, equals));
    const std::string_view value = setting.substr(equals + 1);
    const host::Port* port = plugin.find_port(name);
    if (port && port->is_control_input()) {
        stage.settings.push_back({port->index, parse_value(*port, value)});
    } else if (name == "preset") {
        stage.preset = plugin.preset(value).uri;
    } else if (name == "state") {
        stage.state = readable_path(value);
    } else if (name == "file" && plugin.file_parameter.empty()) {
        fail("it takes no file");
    } else if (name == "file") {
        stage.files = files_at(readable_path(value));
    } else if (name == "file2" && !plugin.second_file_parameter.empty()) {
        stage.second_file = readable_path(value);
    } else {
        fail("there is no control '{}'; 'heddle info {}' lists them", name, short_name(plugin.uri));
    }
}

}  // namespace

std::string_view plugin_name_in(std::string_view word) {
    // URIs hold colons too: the one that counts is the first with NAME= after it.
    for (size_t i = 0; i < word.size(); ++i) {
        if (word[i] == ':' && starts_with_setting(word.substr(i + 1))) {
            return word.substr(0, i);
        }
    }
    return word;
}

const host::Plugin& find_plugin(host::World& world, std::string_view name) {
    if (world.has(name)) {
        return world.find(name);
    }
    const std::string_view start = name.substr(0, name.find_last_of(":,", name.find('=')));
    if (name.contains('=') || world.has(start)) {
        fail("cannot read '{}': write PLUGIN:NAME=VALUE,NAME=VALUE with no spaces", name);
    }
    fail("no plugin '{}' is installed; {}", name,
         std::ranges::any_of(world.uris(), is_heddle) ||
                 name.find_first_of("/#") != std::string::npos
             ? "'heddle list --all' shows those that are"
             : "Heddle's own bundle was not found, see 'heddle doctor'");
}

Stage parse_stage(host::World& world, std::string_view word) {
    const std::string_view name = plugin_name_in(word);
    Stage stage;
    stage.plugin = &find_plugin(world, name);
    if (name.size() < word.size()) {
        try {
            for (const std::string& setting : split_settings(word.substr(name.size() + 1))) {
                add_setting(stage, setting);
            }
        } catch (const std::runtime_error& error) {
            fail("{}: {}", name, error.what());
        }
    }
    return stage;
}

bool takes_midi(const host::Plugin& plugin) {
    return std::ranges::any_of(
        plugin.ports, [](const host::Port& port) { return port.input && port.takes_midi; });
}

bool is_heddle(std::string_view uri) { return uri.starts_with(host::heddle_prefix); }

std::string short_name(std::string_view uri) {
    return std::string(uri.substr(is_heddle(uri) ? host::heddle_prefix.size() : 0));
}

}  // namespace heddle::command
