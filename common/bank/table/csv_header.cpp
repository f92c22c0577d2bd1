#include "common/bank/table/csv_header.hpp"

#include <algorithm>

#include "common/files/text.hpp"

namespace heddle::bank::csv {
namespace {

std::string with_short_name(std::string heading) {
    static constexpr std::pair<std::string_view, std::string_view> long_names[] = {
        {"frequency", "freq"},
        {"center frequency", "freq"},
        {"centre frequency", "freq"},
        {"decay time", "decay"},
        {"q factor", "q"},
        {"filter type", "type"}};
    std::ranges::replace_if(heading, [](char c) { return c == '_' || c == '-'; }, ' ');
    for (const auto& [long_name, short_name] : long_names) {
        if (heading.starts_with(long_name)) {
            return heading.replace(0, long_name.size(), short_name);
        }
    }
    return heading;
}

}  // namespace

Heading::Heading(std::string_view cell) {
    const std::string text =
        with_short_name(lower_case(trimmed(cell.substr(cell.starts_with('#') ? 1 : 0))));
    const std::string word = text.substr(0, text.find_first_of(" ([/"));
    std::string unit = text.substr(word.size());
    const bool bracketed = unit.ends_with(')') || unit.ends_with(']');
    std::erase_if(unit, [](char c) { return std::string_view(" ()[]/").contains(c); });
    const auto* found = std::ranges::find(columns, word, &Quantity::name);
    if (found != std::end(columns)) {
        scale = unit.empty() || (bracketed && found->unit.empty()) ? 1 : found->scale_of(unit);
        if (scale || bracketed) {
            column = static_cast<Column>(found - columns);
        }
    }
}

std::optional<Header> find_header(std::string_view text) {
    constexpr int last_line = 100;
    std::optional<Header> best;
    std::pair best_rank{false, 0};
    for (const char delimiter : {';', '\t', ',', '|'}) {
        split_records(text, delimiter, [&](const Record& record) {
            int known = 0;
            bool has_freq = false;
            for (const std::string& cell : record.cells) {
                const Heading heading(cell);
                known += heading.column ? 1 : 0;
                has_freq |= heading.column == freq;
            }
            // A comment that lists the columns is the header only if there is no other.
            const std::pair rank{known > 1 && !record.cells.front().starts_with("# "), known};
            if (has_freq && rank > best_rank) {
                best_rank = rank;
                best = {record, delimiter};
            }
            return record.line < last_line;
        });
    }
    return best;
}

}  // namespace heddle::bank::csv
