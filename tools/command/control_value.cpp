#include "tools/command/control_value.hpp"

#include <charconv>
#include <cmath>
#include <optional>

#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

bool is_choice(const host::Port& port) { return port.enumeration && !port.scale_points.empty(); }

const host::ScalePoint* point_at(const host::Port& port, float value) {
    const auto found = std::ranges::find(port.scale_points, value, &host::ScalePoint::value);
    return found == port.scale_points.end() ? nullptr : &*found;
}

std::optional<float> parse_number(std::string_view text, std::string_view unit) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    float value = 0;
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), value);
    const std::string_view suffix = trimmed({rest, text.end()});
    if (error != std::errc() || !std::isfinite(value) || (!suffix.empty() && suffix != unit)) {
        return std::nullopt;
    }
    return value;
}

bool accepts(const host::Port& port, float value) {
    if (port.toggled) {
        return value == 0 || value == 1;
    }
    if (is_choice(port)) {
        return point_at(port, value) != nullptr;
    }
    return (!port.integer || value == std::round(value)) &&
           (port.range_times_rate || (value >= port.minimum && value <= port.maximum));
}

}  // namespace

float parse_value(const host::Port& port, std::string_view text) {
    const std::string word = lower_case(trimmed(text));
    for (const host::ScalePoint& point : port.scale_points) {
        if (lower_case(trimmed(point.label)) == word) {
            return point.value;
        }
    }
    const bool is_switch = port.toggled || (port.integer && port.minimum == 0 && port.maximum == 1);
    if (is_switch && (word == "on" || word == "off")) {
        return word == "on" ? 1 : 0;
    }
    const auto value = parse_number(word, lower_case(port.unit));
    if (!value || !accepts(port, *value)) {
        fail("{} cannot be '{}': it takes {}", port.symbol, text, show_range(port));
    }
    return *value;
}

void check_range(const host::Port& port, float value, double rate) {
    const float lowest = port.minimum * rate;
    const float highest = port.maximum * rate;
    if (port.range_times_rate && (value < lowest || value > highest)) {
        fail("{} cannot be {}: at {} Hz it takes {:g} to {:g}", port.symbol, decimal(value),
             decimal(rate), lowest, highest);
    }
}

std::string show_value(const host::Port& port, float value) {
    if (port.toggled) {
        return value > 0 ? "on" : "off";
    }
    const host::ScalePoint* point = is_choice(port) ? point_at(port, value) : nullptr;
    return point ? point->label : decimal(value);
}

std::string show_range(const host::Port& port) {
    if (port.toggled) {
        return "on or off";
    }
    std::string labels;
    for (const host::ScalePoint& point : port.scale_points) {
        append_item(labels, std::format("{} ({})", point.label, decimal(point.value)));
    }
    if (is_choice(port)) {
        return labels;
    }
    const std::string unit = port.range_times_rate ? "times the sample rate" : port.unit;
    return std::format("{}{} to {}{}{}{}{}", port.integer ? "whole numbers from " : "",
                       decimal(port.minimum), decimal(port.maximum), unit.empty() ? "" : " ", unit,
                       labels.empty() ? "" : "; ", labels);
}

}  // namespace heddle::command
