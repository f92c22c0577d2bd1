#include "common/bank/table/eq_line.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "common/bank/table/eq_iir.hpp"
#include "common/files/text.hpp"

namespace heddle::bank {
namespace {

constexpr double butterworth = 1 / std::numbers::sqrt2;

struct Kind {
    std::string_view word;
    Type type;
    double q = 0;  // if none is given
    bool first_order = false;
};

// The defaults are those with which Equalizer APO matches Room EQ Wizard.
constexpr double shelf_slope = 0.9;
// clang-format off
constexpr Kind kinds[] = {
    {"pk", Type::bell}, {"peq", Type::bell}, {"pa", Type::bell}, {"modal", Type::bell},
    {"ls", Type::low_shelf}, {"lsc", Type::low_shelf}, {"lsq", Type::low_shelf},
    {"hs", Type::high_shelf}, {"hsc", Type::high_shelf}, {"hsq", Type::high_shelf},
    {"lp", Type::low_pass, butterworth}, {"lpq", Type::low_pass, butterworth},
    {"hp", Type::high_pass, butterworth}, {"hpq", Type::high_pass, butterworth},
    {"lowpass", Type::low_pass, butterworth}, {"highpass", Type::high_pass, butterworth},
    {"bp", Type::band_pass, butterworth}, {"no", Type::notch, 30}, {"notch", Type::notch, 30},
    {"ap", Type::all_pass}, {"ap2", Type::all_pass}, {"allpass", Type::all_pass},
    {"lp1", Type::low_pass, 0, true}, {"hp1", Type::high_pass, 0, true},
    {"ap1", Type::all_pass, 0, true}, {"l-t", Type::biquad}};
// clang-format on

class FilterLine {
public:
    FilterLine(const Command& command, const Numbers& numbers)
        : command_(command), numbers_(numbers) {}

    std::vector<Filter> read(const Kind& kind, double rate) const {
        Filter filter{.type = kind.type, .hertz = required("fc", {"Fc", hertz_range, "Hz"})};
        if (kind.type == Type::biquad) {
            return {linkwitz_transform(filter.hertz, rate)};
        }
        if (command_.has("shape") && kind.q == butterworth && kind.type != Type::band_pass) {
            return crossover(filter);
        }
        allow_only({"fc", "gain", "q", "bw", "oct", "bw/60", "t60", "target"},
                   "Fc, Gain, Q or BW Oct");
        filter.gain_db = boosts(filter.type) ? required("gain", gain_of(filter.type)) : 0;
        if (!kind.first_order) {
            set_width(filter, kind, rate);
        } else if (command_.values.size() > 1) {
            refuse_line(command_.line, "a first-order filter takes only Fc");
        }
        return {filter};
    }

private:
    void allow_only(std::initializer_list<std::string_view> known, std::string_view names) const {
        for (const std::string& word : std::span(command_.words).subspan(2)) {
            if (!std::ranges::contains(known, word)) {
                refuse_line(command_.line, shown(word), " is not ", names);
            }
        }
    }

    std::optional<double> given(std::string_view word, const Quantity& quantity) const {
        const auto found = command_.values.find(std::string(word));
        if (found == command_.values.end()) {
            return std::nullopt;
        }
        return numbers_.read(found->second, quantity, command_.line);
    }

    double required(std::string_view word, const Quantity& quantity) const {
        const std::optional<double> value = given(word, quantity);
        if (!value) {
            refuse_line(command_.line, quantity.name, " is missing");
        }
        return *value;
    }

    // Zeros that cancel a loudspeaker's resonance, and poles that give it another.
    Filter linkwitz_transform(double zero_hertz, double rate) const {
        allow_only({"fc", "q", "fp", "qp"}, "Fc, Q, Fp or Qp");
        const auto resonance = [&](double hertz, double q) {
            const double warped = std::tan(std::numbers::pi * hertz / rate);
            return Quadratic{warped * warped, warped / q, 1};
        };
        const double pole_hertz = required("fp", {"Fp", hertz_range, "Hz"});
        return {.type = Type::biquad,
                .hertz = std::max(zero_hertz, pole_hertz),
                .zeros = resonance(zero_hertz, required("q", quality)),
                .poles = resonance(pole_hertz, required("qp", {"Qp", q_range}))};
    }

    // A Linkwitz-Riley filter is two Butterworth ones.
    std::vector<Filter> crossover(Filter filter) const {
        allow_only({"fc", "shape", "bu", "butterworth", "l-r", "linkwitz-riley", "slope", "db/oct"},
                   "Fc, Slope, or the Shape BU or L-R");
        const int copies = command_.has("l-r") || command_.has("linkwitz-riley") ? 2 : 1;
        const double order = required("slope", {"Slope", {6, 96}, "dB"}) / (6 * copies);
        if (order != std::floor(order)) {
            refuse_line(command_.line, "Slope is not a multiple of ", 6 * copies, " dB");
        }
        std::vector<Filter> chain;
        for (int pole = 1; pole <= order; pole += 2) {
            filter.q = pole == order ? 0 : 0.5 / std::sin(std::numbers::pi / 2 * pole / order);
            chain.insert(chain.end(), copies, filter);
        }
        return chain;
    }

    // The formulas are those of the Audio EQ Cookbook.
    void set_width(Filter& filter, const Kind& kind, double rate) const {
        const bool shelf = boosts(filter.type) && filter.type != Type::bell;
        if (!shelf) {
            given(kind.word, {"the slope", {12, 12}, "dB"});  // refuses one that it cannot have
        }
        if (command_.has("q")) {
            filter.q = required("q", quality);
        } else if (shelf) {
            const auto db_an_octave = given(kind.word, {"the slope", {1, 12}, "dB"});
            const double slope = db_an_octave ? *db_an_octave / 12 : shelf_slope;
            const double root = std::pow(10, filter.gain_db / 40);
            filter.q = 1 / std::sqrt((root + 1 / root) * (1 / slope - 1) + 2);
            if (db_an_octave && kind.word.size() == 2) {
                // LS 6dB and its like give the corner at which the full gain ends, not the middle.
                const double ratio = std::pow(10, std::abs(filter.gain_db) / 80 / slope);
                filter.hertz *= filter.type == Type::low_shelf ? ratio : 1 / ratio;
            }
        } else if (const auto octaves = given("oct", {"BW Oct", {0.001, 10}})) {
            const double angle = 2 * std::numbers::pi * std::min(filter.hertz / rate, 0.45);
            filter.q = 0.5 / std::sinh(std::numbers::ln2 / 2 * *octaves * angle / std::sin(angle));
        } else if (const auto sixtieths = given("bw/60", {"BW/60", {1, 120}})) {
            filter.q = 60 / std::numbers::sqrt2 / *sixtieths;  // as Behringer's DSP1124P has it
        } else {
            filter.q = kind.q > 0 ? kind.q : required("q", quality);
        }
    }

    const Command& command_;
    const Numbers& numbers_;
};

}  // namespace

std::vector<Filter> read_filters(const Command& command, const Numbers& numbers, double rate) {
    const std::vector<std::string>& words = command.words;
    if (!words.empty() && words[0] == "off") {
        return {};
    }
    if (words.size() < 2 || words[0] != "on") {
        refuse_line(command.line, "a filter must start with ON or OFF and its type");
    }
    if (words[1] == "none") {
        return {};
    }
    if (words[1] == "iir") {
        return {read_iir(command, numbers)};
    }
    const Kind* kind = std::ranges::find(kinds, words[1], &Kind::word);
    if (kind == std::end(kinds)) {
        refuse_line(command.line, "the filter type ", shown(words[1]), " is not supported");
    }
    return FilterLine(command, numbers).read(*kind, rate);
}

}  // namespace heddle::bank
