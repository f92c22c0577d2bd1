#include "plugins/editors/displays/axis.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace heddle::editor {
namespace {

std::string label_of(double value, Unit unit) {
    if (value == 0) {
        return "0";
    }
    if (unit == Unit::hz && value >= 1000) {
        return std::format("{:g}k", value / 1000);
    }
    if (unit == Unit::seconds) {
        return value < 0.1 ? std::format("{:g} ms", value * 1000) : std::format("{:g} s", value);
    }
    if (unit == Unit::ms) {
        return std::format("{:g} ms", value * 1000);
    }
    return std::format("{}{:g}", unit == Unit::db && value > 0 ? "+" : "", value);
}

}  // namespace

double Axis::share_of(double value) const {
    return logarithmic ? std::log(std::max(value, 1e-30) / from) / std::log(to / from)
                       : (value - from) / (to - from);
}

double Axis::value_at(double share) const {
    return logarithmic ? from * std::pow(to / from, share) : std::lerp(from, to, share);
}

Axis logarithmic_axis(double from, double to, Unit unit, bool sparse) {
    Axis axis{from, to, true};
    for (int decade = std::floor(std::log10(from)); decade <= std::log10(to); ++decade) {
        for (int digit = 1; digit < 10; ++digit) {
            const double value = digit * std::pow(10, decade);
            const bool named = digit == 1 || (!sparse && (digit == 2 || digit == 5));
            if (value >= from && value <= to && (named || unit == Unit::hz)) {
                axis.ticks.push_back({value, named ? label_of(value, unit) : ""});
            }
        }
    }
    return axis;
}

Axis frequency_axis(double from, double to) { return logarithmic_axis(from, to, Unit::hz); }

Axis even_axis(double from, double to, double step, Unit unit) {
    Axis axis{from, to};
    for (int count = std::ceil(from / step); count * step <= to; ++count) {
        axis.ticks.push_back({count * step, label_of(count * step, unit)});
    }
    return axis;
}

Axis time_axis(double seconds) {
    const double decade = std::pow(10, std::floor(std::log10(seconds / 2)));
    const double step = decade * (seconds > 10 * decade ? 2 : seconds > 4 * decade ? 1 : 0.5);
    return even_axis(0, seconds, step, seconds < 1 ? Unit::ms : Unit::seconds);
}

}  // namespace heddle::editor
