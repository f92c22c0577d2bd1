#include "plugins/editors/model/value_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

namespace heddle::editor {
namespace {

struct Suffix {
    Unit unit;
    std::string_view text;
    double factor = 1;
};

// The first of a unit is the one that is shown.
constexpr Suffix suffixes[] = {
    {Unit::db, " dB"},        {Unit::hz, " Hz"},       {Unit::hz, " kHz", 1000},
    {Unit::hz, "k", 1000},    {Unit::ms, " ms"},       {Unit::ms, " s", 1000},
    {Unit::seconds, " s"},    {Unit::percent, "%"},    {Unit::seconds, " ms", 0.001},
    {Unit::ratio, ":1"},      {Unit::cents, " ct"},    {Unit::cents, "cents"},
    {Unit::semitones, " st"}, {Unit::none, "k", 1000}, {Unit::semitones, "semitones"}};

constexpr std::string_view note_names[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                           "F#", "G",  "G#", "A",  "A#", "B"};

std::string_view suffix_of(Unit unit) {
    const Suffix* found = std::ranges::find(suffixes, unit, &Suffix::unit);
    return unit == Unit::none || found == std::end(suffixes) ? "" : found->text;
}

std::string rounded(double value, int limit) {
    const double size = std::abs(value);
    const int decimals = std::min(limit, size < 0.9995  ? 3
                                         : size < 9.995 ? 2
                                         : size < 99.95 ? 1
                                                        : 0);
    const bool zero = size * std::pow(10, decimals) < 0.5;
    return std::format("{:.{}f}", zero ? 0 : value, decimals);
}

int most_decimals(double value, Unit unit) {
    switch (unit) {
        case Unit::db:
            return 1;
        case Unit::percent:
        case Unit::cents:
        case Unit::semitones:
            return std::abs(value - std::round(value)) < 0.05 ? 0 : 1;
        case Unit::none:
            return 2;
        default:
            return value == 0 ? 0 : 3;
    }
}

std::string squeezed(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        if (letter != ' ') {
            plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
        }
    }
    return plain;
}

// "1,200" could mean either.
bool may_group_thousands(std::string_view number) {
    const std::size_t comma = number.find(',');
    return comma != number.npos && number.size() == comma + 4 &&
           number.find_first_of("123456789") < comma;
}

// Of a squeezed name, such as "c#4" or "bb2".
std::optional<double> note_called(std::string_view text) {
    for (int note = 0; note < 128; ++note) {
        const int octave = note / 12 - 1;
        const std::string_view name = note_names[note % 12];
        const bool black = name.size() > 1;
        if (text == squeezed(std::format("{}{}", name, octave)) ||
            (black && text == squeezed(std::format("{}b{}", note_names[note % 12 + 1], octave)))) {
            return note;
        }
    }
    return std::nullopt;
}

}  // namespace

std::string show_number(double value, Unit unit) {
    if ((unit == Unit::hz || unit == Unit::ms) && value >= 999.5) {
        return rounded(value / 1000, 2) + (unit == Unit::hz ? " kHz" : " s");
    }
    return rounded(value, most_decimals(value, unit)).append(suffix_of(unit));
}

std::string show_value(const Parameter& parameter, double value) {
    const long whole = std::lround(value);
    const auto label = static_cast<std::size_t>(std::lround(value - parameter.minimum));
    if (label < parameter.labels.size()) {
        return std::string(parameter.labels[label]);
    }
    if (parameter.unit == Unit::midi_note) {
        return std::format("{} ({}{})", whole, note_names[whole % 12], whole / 12 - 1);
    }
    return parameter.scale == Scale::integer ? std::format("{}{}", whole, suffix_of(parameter.unit))
                                             : show_number(value, parameter.unit);
}

std::optional<double> parse_value(const Parameter& parameter, std::string_view typed) {
    // A note's name follows its number in brackets.
    const std::string text = squeezed(typed.substr(0, typed.find('(')));
    const std::size_t first = text.starts_with('+') ? 1 : 0;
    const std::size_t end = std::min(text.find_first_not_of("-.,0123456789", first), text.size());
    std::string number = text.substr(first, end - first);
    if (may_group_thousands(number)) {
        return std::nullopt;
    }
    std::ranges::replace(number, ',', '.');
    double value = 0;
    const auto [rest, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (error != std::errc() || *rest != '\0') {
        return parameter.unit == Unit::midi_note ? note_called(text) : std::nullopt;
    }
    for (const Suffix& suffix : suffixes) {
        if (suffix.unit == parameter.unit && squeezed(suffix.text) == text.substr(end)) {
            return value * suffix.factor;
        }
    }
    return end == text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace heddle::editor
