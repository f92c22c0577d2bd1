#include "tools/command/describe.hpp"

#include <cstdlib>
#include <iostream>

#include "tools/command/chain.hpp"
#include "tools/command/control_value.hpp"
#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

using Table = std::vector<std::vector<std::string>>;

void print_table(const Table& rows, std::string_view indent) {
    std::vector<size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const auto& row : rows) {
        for (size_t i = 0; i + 1 < row.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].size() + 2);
        }
    }
    for (const auto& row : rows) {
        std::print(std::cout, "{}", indent);
        for (size_t i = 0; i < row.size(); ++i) {
            std::print(std::cout, "{:<{}}", row[i], widths[i]);
        }
        std::println(std::cout);
    }
}

void print_section(std::string_view heading, const Table& rows) {
    if (!rows.empty()) {
        std::println(std::cout, "\n{}", heading);
        print_table(rows, "  ");
    }
}

}  // namespace

int list(bool all_makers) {
    const host::World world;
    Table rows;
    for (const std::string& uri : world.uris()) {
        if (all_makers || is_heddle(uri)) {
            rows.push_back({short_name(uri), world.name_of(uri)});
        }
    }
    if (rows.empty()) {
        fail("Heddle's bundle was not found; 'heddle doctor' says what to do");
    }
    print_table(rows, "");
    return EXIT_SUCCESS;
}

int info(const std::string& plugin_name) {
    host::World world;
    const host::Plugin& plugin = find_plugin(world, plugin_name);
    Table controls, meters, presets;
    bool takes_midi = false;
    for (const host::Port& port : plugin.ports) {
        takes_midi |= port.input && port.takes_midi;
        if (port.is_control_input()) {
            controls.push_back(
                {port.symbol, port.name, show_value(port, port.default_value), show_range(port)});
        } else if (port.type == host::PortType::control) {
            meters.push_back({port.symbol, port.name});
        }
    }
    for (const host::Preset& preset : plugin.presets()) {
        presets.push_back({preset.label});
    }
    std::string inputs = counted(plugin.audio_inputs.size(), "audio channel");
    if (!plugin.side_chain_inputs.empty()) {
        append_item(inputs, counted(plugin.side_chain_inputs.size(), "side-chain channel"));
    }
    if (takes_midi) {
        append_item(inputs, "MIDI");
    }
    if (!plugin.file_parameter.empty()) {
        append_item(inputs, "a file (file=PATH)");
    }
    if (!plugin.second_file_parameter.empty()) {
        append_item(inputs, "a second file (file2=PATH)");
    }
    std::println(std::cout, "{}", plugin.name);
    print_table({{"URI", plugin.uri},
                 {"Bundle", plugin.bundle},
                 {"Takes", inputs},
                 {"Gives", counted(plugin.audio_outputs.size(), "audio channel")}},
                "  ");
    print_section("Controls (symbol, name, default, values)", controls);
    print_section("Meters", meters);
    print_section("Presets", presets);
    return EXIT_SUCCESS;
}

}  // namespace heddle::command
