#include "common/bank/table/csv_header.hpp"

#include <algorithm>

#include "common/files/text.hpp"

namespace heddle::bank::csv {

Heading::Heading(std::string_view cell) {
    const std::string text = lower_case(trimmed(cell.substr(cell.starts_with('#') ? 1 : 0)));
    const std::string word = text.substr(0, text.find_first_of(" _([/"));
    std::string unit = text.substr(word.size());
    const bool bracketed = unit.ends_with(')') || unit.ends_with(']');
    std::erase_if(unit, [](char c) { return std::string_view(" _()[]/").contains(c); });
    const auto* found =
        std::ranges::find(columns, word == "frequency" ? "freq" : word, &Quantity::name);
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
    int most = 0;
    for (const char delimiter : {';', '\t', ',', '|'}) {
        split_records(text, delimiter, [&](const Record& record) {
            int known = 0;
            bool has_freq = false;
            for (const std::string& cell : record.cells) {
                const Heading heading(cell);
                known += heading.column ? 1 : 0;
                has_freq |= heading.column == freq;
            }
            if (has_freq && known > most) {
                most = known;
                best = {record, delimiter};
            }
            return record.line < last_line;
        });
    }
    return best;
}

}  // namespace heddle::bank::csv
