#include "common/bank/table/numbers.hpp"

#include <algorithm>
#include <charconv>

#include "common/files/text.hpp"

namespace heddle::bank {
namespace {

constexpr std::string_view digits = "0123456789";

// -1,234.5e3 Hz is {"-", "1,234.5", "e3 Hz"}.
struct Pieces {
    std::string_view sign, body, rest;

    explicit Pieces(std::string_view text) {
        sign = text.substr(0, text.starts_with('-') ? 1 : 0);
        text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
        text = trimmed(text);
        body = trimmed(text.substr(0, text.find_first_not_of("0123456789.,' ")));
        rest = text.substr(body.size());
    }

    // Where the last point or comma is.
    std::size_t mark() const { return body.find_last_of(".,"); }

    // Such as 1,250 or 12.500. No frequency of use has three digits before its thousands.
    bool may_be_thousands() const {
        const std::size_t at = body.find_first_not_of(digits);
        return at == mark() && (at == 1 || at == 2) && body.size() == at + 4 && body[0] != '0' &&
               !rest.starts_with('e') && !rest.starts_with('E');
    }
};

// The digits alone, if whatever else there is stands between groups of three.
std::optional<std::string> without_grouping(std::string_view whole) {
    std::string result;
    const bool grouped = whole.find_first_not_of(digits) != std::string_view::npos;
    for (std::size_t index = 0; index < whole.size(); ++index) {
        const bool digit = digits.contains(whole[index]);
        if (grouped && digit == (index > 0 && (whole.size() - index) % 4 == 0)) {
            return std::nullopt;
        }
        result.append(digit ? 1 : 0, whole[index]);
    }
    return result;
}

}  // namespace

std::optional<double> Quantity::scale_of(std::string_view other) const {
    struct Conversion {
        std::string_view to, from;
        double scale;
    };
    static constexpr Conversion conversions[] = {
        {"Hz", "hz", 1},          {"Hz", "khz", 1000},
        {"Hz", "k", 1000},        {"s", "s", 1},
        {"s", "sec", 1},          {"s", "seconds", 1},
        {"s", "ms", 0.001},       {"dB", "db", 1},
        {"degrees", "deg", 1},    {"degrees", "degrees", 1},
        {"degrees", "\u00b0", 1}, {"degrees", "\xb0", 1}};  // as Excel saves the sign in plain CSV
    for (const Conversion& conversion : conversions) {
        if (conversion.to == unit && conversion.from == other) {
            return conversion.scale;
        }
    }
    return std::nullopt;
}

void Numbers::study(std::string_view text) {
    const Pieces pieces(text);
    if (pieces.mark() != std::string_view::npos && !pieces.may_be_thousands()) {
        (pieces.body[pieces.mark()] == '.' ? decimal_points_ : decimal_commas_) = true;
    }
}

double Numbers::read(std::string_view text, const Quantity& quantity, int line,
                     double scale) const {
    const Pieces pieces(text);
    std::size_t mark = std::min(pieces.mark(), pieces.body.size());
    const std::optional<double> own_scale = quantity.scale_of(lower_case(trimmed(pieces.rest)));
    if (pieces.may_be_thousands() && own_scale.value_or(scale) == 1) {
        const bool point = pieces.body[mark] == '.';
        const bool this_mark = point ? decimal_points_ : decimal_commas_;
        const bool other_mark = point ? decimal_commas_ : decimal_points_;
        const bool is_frequency = quantity.unit == frequency.unit;
        const bool audible_thousands = mark == 1 || pieces.body.substr(0, 2) <= "24";
        if (is_frequency ? this_mark == other_mark && (other_mark || audible_thousands)
                         : other_mark && !this_mark) {
            refuse_line(line, quantity.name, " ", shown(text), " may or may not be in thousands: ",
                        "write it with no separator, or with another number of decimals");
        }
        mark = is_frequency && other_mark ? pieces.body.size() : mark;
    }

    const std::optional<std::string> whole = without_grouping(pieces.body.substr(0, mark));
    std::string spelled = std::string(pieces.sign) + whole.value_or("?") + '.';
    spelled += pieces.body.substr(std::min(mark + 1, pieces.body.size()));
    spelled += pieces.rest;
    double value = 0;
    const auto [end, error] =
        std::from_chars(spelled.data(), spelled.data() + spelled.size(), value);
    const std::string unit =
        lower_case(trimmed(std::string_view(spelled).substr(end - spelled.data())));
    const std::optional<double> factor = unit.empty() ? scale : quantity.scale_of(unit);
    if (error != std::errc() || !factor) {
        refuse_line(line, quantity.name, " ", shown(text), " is not a number",
                    quantity.unit.empty() ? "" : " in ", quantity.unit);
    }
    value *= *factor;
    if (value < quantity.range.lowest || value > quantity.range.highest) {
        refuse_line(line, quantity.name, " ", shown(text), " is not between ",
                    quantity.range.lowest, " and ", quantity.range.highest,
                    quantity.unit.empty() ? "" : " ", quantity.unit);
    }
    return value;
}

}  // namespace heddle::bank
