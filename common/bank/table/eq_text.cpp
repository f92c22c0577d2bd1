#include "common/bank/table/eq_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/bank/table/eq_line.hpp"
#include "common/files/text.hpp"

namespace heddle::bank {
namespace {

// Leaving out one of these would change the sound.
constexpr std::string_view other_commands[] = {"convolution",        "copy",     "delay",
                                               "graphiceq",          "if",       "include",
                                               "loudnesscorrection", "vstplugin"};

// A line that was meant to count. Titles, notes and comments are passed over.
bool is_misspelt(std::string_view head, std::string_view rest) {
    constexpr auto absent = std::string_view::npos;
    const bool filter = rest.starts_with("on ") && rest.find(" fc ") != absent;
    const bool preamp = head.find("amp") != absent && rest.find("db") != absent;
    return !head.starts_with('#') && (filter || preamp);
}

using Sides = std::array<bool, 2>;

// The rest of a surround layout is not heard in stereo.
Sides sides_named(int line, std::string_view names) {
    constexpr std::string_view others[] = {"c",  "lfe", "sub", "rl", "rr", "rc", "sl",
                                           "sr", "3",   "4",   "5",  "6",  "7",  "8"};
    Sides sides{};
    std::string plain = lower_case(names.substr(0, names.find('#')));
    std::ranges::replace(plain, ',', ' ');
    std::istringstream stream(plain);
    for (std::string name; stream >> name;) {
        const bool left = name == "l" || name == "1" || name == "all";
        const bool right = name == "r" || name == "2" || name == "all";
        if (!left && !right && !std::ranges::contains(others, name)) {
            refuse_line(line, "the channel ", shown(name), " is not L, R or all");
        }
        sides = {sides[0] || left, sides[1] || right};
    }
    return sides;
}

struct Step {
    Command command;
    bool preamp;
    Sides sides;
};

struct Script {
    bool names_equaliser = false;
    std::vector<Step> steps;
    std::vector<std::string> notes;
    Sides sides{true, true};
    bool in_notes = false;  // Room EQ Wizard's free text, from "Notes:" to "Equaliser:"

    void add(int line, std::string_view text) {
        const std::size_t colon = std::min(text.find(':'), text.size());
        const std::string head = lower_case(trimmed(text.substr(0, colon)));
        const std::string word = head.substr(0, head.find_first_of(" \t-0123456789"));
        const std::string_view rest = trimmed(text.substr(std::min(colon + 1, text.size())));
        const std::string_view label = trimmed(std::string_view(head).substr(word.size()));
        // "Filter Settings file" is a title, and "Filter 1 ON PK" is a mistake.
        const bool numbered = label.empty() || label.find_first_of("-0123456789") == 0;
        const bool switched = lower_case(rest.substr(0, 3)) == "on ";
        if ((word == "filter" && (numbered || switched)) || (word == "preamp" && numbered)) {
            if (colon == text.size()) {
                refuse_line(line, "the colon after ", shown(word), " is missing");
            }
            if (steps.size() == max_table_filters) {
                refuse_size(line, "lines of filters", max_table_filters);
            }
            steps.push_back({Command(line, rest), word == "preamp", sides});
            in_notes = false;
        } else if (head == "notes" || (in_notes && head != "equaliser" && !switched)) {
            in_notes = names_equaliser;
        } else if (head == "channel" && !rest.empty()) {
            sides = sides_named(line, rest);
        } else if (std::ranges::contains(other_commands, head) && !rest.empty()) {
            refuse_line(line, shown(head),
                        " is not supported: only Preamp, Filter and Channel lines are");
        } else if (is_misspelt(head, lower_case(rest))) {
            refuse_line(line, shown(head), " is neither Filter nor Preamp");
        } else if (head == "equaliser") {
            in_notes = false;
            if (notes.empty() && !lower_case(rest).starts_with("generic")) {
                notes.push_back("read the filters for " + shown(rest) + " as generic ones");
            }
        }
    }
};

// Adds the chain of the left side, 0, or of the right.
void add_side(Table& table, int side, const Script& script, const Numbers& numbers, double rate) {
    std::vector<Filter> chain;
    double level_db = 0;
    for (Step step : script.steps) {
        const int line = step.command.line;
        if (step.sides[side] && step.preamp) {
            level_db += numbers.read(step.command.values[""], {"Preamp", boost_range, "dB"}, line);
        } else if (step.sides[side]) {
            chain.append_range(read_filters(step.command, numbers, rate));
        }
        if (level_db > boost_range.highest) {
            refuse_line(line, "the preamps add up to more than ", boost_range.highest, " dB");
        }
        if (chain.size() > max_chain_filters) {
            refuse_size(line, "filters in a chain", max_chain_filters);
        }
    }
    if (chain.empty()) {
        chain.push_back({.type = Type::bell, .hertz = 1000, .q = 1});  // flat
    }
    chain.back().pan = side == 0 ? -1 : 1;
    chain.back().level_db = level_db;
    for (int source = side == 0 ? source::left : source::right; Filter& filter : chain) {
        filter.source = std::exchange(source, static_cast<int>(table.filters.size()));
        table.filters.push_back(filter);
    }
}

}  // namespace

std::optional<Table> parse_eq_text(std::string_view text, double rate) {
    Script script;
    script.names_equaliser = text.contains("\nEqualiser:");
    for (int line = 1; !text.empty(); ++line) {
        const std::string_view piece = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
        script.add(line, piece);
    }
    if (script.steps.empty()) {
        return std::nullopt;
    }

    Numbers numbers;
    for (const Step& step : script.steps) {
        for (const auto& [word, value] : step.command.values) {
            numbers.study(value);
        }
    }
    Table table{.filters = {}, .bilinear = true, .notes = script.notes};
    if (std::ranges::contains(script.steps, Sides{}, &Step::sides)) {
        table.notes.emplace_back("left out the lines for channels other than L and R");
    }
    for (const int side : {0, 1}) {
        add_side(table, side, script, numbers, rate);
    }
    return table;
}

}  // namespace heddle::bank
