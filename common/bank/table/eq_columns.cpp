#include "common/bank/table/eq_columns.hpp"

#include <algorithm>

#include "common/bank/table/records.hpp"
#include "common/bank/table/table.hpp"
#include "common/files/text.hpp"

namespace heddle::bank {
namespace {

using Cells = std::vector<std::string>;

// "Slope_dB/oct" becomes "slopedboct".
Cells as_headings(Cells cells) {
    for (std::string& cell : cells) {
        cell = lower_case(cell);
        std::erase_if(cell, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    }
    return cells;
}

bool is_header(const Cells& headings) {
    const auto has = [&](const char* word) { return std::ranges::contains(headings, word); };
    return has("enabled") && has("control") && has("type") && !has("freq");
}

// Empty for a title between the rows.
std::string line_of(const Cells& row, const Cells& headings) {
    const auto cell = [&](std::string_view heading) {
        const std::size_t index = std::ranges::find(headings, heading) - headings.begin();
        return index < std::min(row.size(), headings.size()) ? row[index] : "";
    };
    if (cell("type").empty()) {
        return "";
    }
    const std::string enabled = lower_case(cell("enabled"));
    std::string line = enabled == "true" ? "ON" : enabled == "false" ? "OFF" : enabled;
    // The other columns only repeat these.
    constexpr std::pair<std::string_view, std::string_view> words[] = {
        {"type", ""},       {"frequencyhz", "Fc"},   {"gaindb", "Gain"},     {"q", "Q"},
        {"shape", "Shape"}, {"slopedboct", "Slope"}, {"frequency2hz", "Fp"}, {"q2", "Qp"}};
    for (const auto& [heading, word] : words) {
        line += cell(heading).empty() ? "" : sentence(" ", word, " ", cell(heading));
    }
    return "Filter: " + line;
}

}  // namespace

std::optional<std::string> columns_as_eq_text(std::string_view text) {
    constexpr int last_header_line = 100;
    for (const char delimiter : {'\t', ' ', ',', ';'}) {
        Cells header;
        std::string lines;
        int line = 1;
        split_records(text, delimiter, [&](const Record& record) {
            if (Cells headings = as_headings(record.cells); is_header(headings)) {
                header = std::move(headings);
            } else if (!header.empty()) {
                lines += std::string(record.line - line, '\n') + line_of(record.cells, header);
                line = record.line;
            }
            return !header.empty() || record.line < last_header_line;
        });
        if (!header.empty()) {
            return lines;
        }
    }
    return std::nullopt;
}

}  // namespace heddle::bank
