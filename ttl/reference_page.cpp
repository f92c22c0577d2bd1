#include <format>
#include <ranges>

#include "common/files/text.hpp"
#include "ttl/turtle.hpp"

namespace heddle::ttl {
namespace {

std::string span_of(float minimum, float maximum, Unit unit) {
    return std::format("{} to {}{}{}", decimal(minimum), decimal(maximum),
                       unit == Unit::none ? "" : " ", names_of(unit).symbol);
}

std::string range_of(const Parameter& parameter) {
    std::vector<std::string> choices;
    for (float value = parameter.minimum; const std::string_view label : parameter.labels) {
        choices.push_back(std::format("{} {}", value++, label));
    }
    if (parameter.scale == Scale::choice) {
        return std::format("{:s}", std::views::join_with(choices, std::string_view(", ")));
    }
    return parameter.scale == Scale::toggle
               ? "0 off, 1 on"
               : span_of(parameter.minimum, parameter.maximum, parameter.unit);
}

}  // namespace

std::string reference_page(const Entry& entry) {
    const Description& plugin = entry.plugin;
    std::string text = std::format(
        "<!-- Generated from the plugin's table by `ninja reference`. -->\n# {}: controls\n\n`{}`. "
        "{}\n"
        "It also has the [ports that every plugin has](../hosts.md#ports-of-every-plugin).\n",
        plugin.name, uri_of(plugin.slug), plugin.summary);
    for (std::string_view group; const Parameter& parameter : plugin.parameters) {
        if (std::exchange(group, parameter.group) != parameter.group) {
            text += std::format(
                "\n## {}\n\n| Symbol | Name | Range | Default | |\n|---|---|---|---|---|\n", group);
        }
        text += std::format(
            "| `{}` | {} | {} | {} | {}{} |\n", parameter.symbol, parameter.name,
            range_of(parameter), decimal(parameter.initial), parameter.help,
            parameter.changes_latency || parameter.reloads_file ? " Not automatable." : "");
    }
    text +=
        plugin.meters.empty() ? "" : "\n## Meters\n\n| Symbol | Name | Range |\n|---|---|---|\n";
    for (const Meter& meter : plugin.meters) {
        text += std::format("| `{}` | {} | {} |\n", meter.symbol, meter.name,
                            span_of(meter.minimum, meter.maximum, meter.unit));
    }
    text += plugin.files.empty() ? "" : "\n## Files\n\n";
    for (const FileParameter& file : plugin.files) {
        text += std::format("- `{}`: {}\n", uri_of(file.symbol), file.name);
    }
    text += entry.presets.empty() ? "" : "\n## Presets\n\n";
    for (const Preset& preset : entry.presets) {
        text += std::format("- {}\n", preset.name);
    }
    return text;
}

}  // namespace heddle::ttl
