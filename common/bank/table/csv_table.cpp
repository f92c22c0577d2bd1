#include "common/bank/table/csv_table.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numbers>
#include <utility>

#include "common/bank/loudness.hpp"
#include "common/bank/table/csv_header.hpp"
#include "common/files/text.hpp"

namespace heddle::bank {
namespace {

using namespace csv;

constexpr std::string_view type_names[] = {"resonator", "bell",    "lowshelf",
                                           "highshelf", "lowpass", "highpass",
                                           "bandpass",  "notch",   "allpass"};

bool starts_with_digit(std::string_view text) {
    return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

struct Row {
    int line;
    bool hash_number;  // its label is like #2
    std::array<std::string, column_count> cells;
};

class Parser {
public:
    explicit Parser(const Header& header) : header_(header.record), delimiter_(header.delimiter) {
        for (std::size_t index = 0; index < header_.cells.size(); ++index) {
            if (const Heading heading(header_.cells[index]); heading.scale) {
                if (std::exchange(places_[*heading.column], index)) {
                    refuse_line(header_.line, "there are two ", columns[*heading.column].name,
                                " columns");
                }
                scales_[*heading.column] = *heading.scale;
            }
        }
        std::string ignored;
        for (const std::string& cell : header_.cells) {
            const Heading heading(cell);
            if (heading.column && !places_[*heading.column]) {
                const Quantity& wanted = columns[*heading.column];
                refuse_line(header_.line, shown(cell), " is not understood: call it ", wanted.name,
                            wanted.unit.empty() ? "" : ", with values in ", wanted.unit);
            }
            if (!heading.scale && !cell.empty() && ignored.size() <= 200) {
                ignored += sentence(" ", shown(cell));
            }
        }
        if (!ignored.empty()) {
            table_.notes.push_back("ignored the columns" + ignored);
        }
    }

    void collect(Record& record) {
        if (record.unclosed) {
            refuse_line(record.line, "a quotation mark is never closed");
        }
        const bool hash_number = has_hash_number(record);
        if (record.line <= header_.line || record.cells == header_.cells ||
            (record.cells.front().starts_with('#') && !hash_number && !has_error(record))) {
            return;
        }
        plain_numbers_ |= starts_with_digit(record.cells.front());
        for (std::size_t index = header_.cells.size(); index < record.cells.size(); ++index) {
            if (!record.cells[index].empty()) {
                refuse_line(record.line, "it has more cells than the header has columns");
            }
        }
        if (rows_.size() == max_table_filters) {
            refuse_size(record.line, "filters", max_table_filters);
        }
        record.cells.resize(std::max(record.cells.size(), *places_[freq] + 1));
        Row& row = rows_.emplace_back(Row{record.line, hash_number, {}});
        for (int column = 0; column < column_count; ++column) {
            if (places_[column] && *places_[column] < record.cells.size()) {
                row.cells[column] = std::move(record.cells[*places_[column]]);
            }
            if (column < type) {
                numbers_.study(row.cells[column]);
            }
        }
    }

    Table finish() {
        // Among rows 1 and 3, #2 is commented out.
        std::erase_if(rows_, [&](const Row& row) { return plain_numbers_ && row.hash_number; });
        if (rows_.empty()) {
            throw FileError(FileStatus::empty, "it has a header but no filters");
        }
        if (delimiter_ == ',') {
            numbers_.expect_points();
        }
        std::vector<int> depths;
        for (const Row& row : rows_) {
            const int source = table_.filters.emplace_back(filter_of(row)).source;
            if (depths.emplace_back(source < 0 ? 1 : depths[source] + 1) > max_chain_filters) {
                refuse_size(row.line, "filters in a chain", max_chain_filters);
            }
            remember_name(row);
        }
        return std::move(table_);
    }

private:
    bool first_column_is_label() const {
        return Heading(header_.cells.front()).column.value_or(name) == name;
    }

    bool has_hash_number(const Record& record) const {
        const std::string_view first = record.cells.front();
        return first.starts_with('#') && starts_with_digit(first.substr(1)) &&
               first_column_is_label() && *places_[freq] < record.cells.size() &&
               !record.cells[*places_[freq]].empty();
    }

    // A spreadsheet's error, such as #DIV/0! or the German #NV, is one word in capitals.
    bool has_error(const Record& record) const {
        const std::string& first = record.cells.front();
        const bool capitals =
            first.size() > 1 && first[1] >= 'A' && first[1] <= 'Z' &&
            std::ranges::none_of(first, [](char c) { return c == ' ' || c >= 'a'; });
        return capitals && record.cells.size() == header_.cells.size() &&
               (!first_column_is_label() || first.find_first_of("!?/") != std::string::npos);
    }

    Filter filter_of(const Row& row) const {
        const auto number = [&](Column column, const Quantity& quantity, double otherwise) {
            const std::string& cell = row.cells[column];
            return cell.empty() ? otherwise
                                : numbers_.read(cell, quantity, row.line, scales_[column]);
        };
        if (row.cells[freq].empty()) {
            refuse_line(row.line, "freq is missing");
        }
        Filter filter;
        filter.hertz = number(freq, columns[freq], 0);
        filter.type = type_of(row);
        if (!row.cells[q].empty() && !row.cells[decay].empty()) {
            refuse_line(row.line, "it has both q and decay: leave one of them empty");
        }
        const bool by_decay = filter.type == Type::resonator || !row.cells[decay].empty();
        const double q_of_decay =
            filter.hertz * number(decay, columns[decay], 1) / width_of_one_second;
        filter.q = number(q, columns[q], by_decay ? q_of_decay : 1 / std::numbers::sqrt2);
        filter.gain_db = number(gain, gain_of(filter.type), 0);
        filter.pan = number(pan, columns[pan], 0);
        filter.phase_degrees = number(phase, columns[phase], 0);
        filter.source = source_of(row);
        return filter;
    }

    static Type type_of(const Row& row) {
        std::string word = lower_case(row.cells[type]);
        std::erase_if(word, [](char c) { return c == ' ' || c == '-' || c == '_'; });
        const auto* found = std::ranges::find(type_names, word.empty() ? type_names[0] : word);
        if (found == std::end(type_names)) {
            std::string choices;
            for (const std::string_view choice : type_names) {
                choices += (choices.empty() ? "" : ", ") + std::string(choice);
            }
            refuse_line(row.line, "type ", shown(row.cells[type]), " is not one of ", choices);
        }
        return static_cast<Type>(found - type_names);
    }

    int source_of(const Row& row) const {
        const auto found =
            sources_.find(row.cells[from].empty() ? "mid" : lower_case(row.cells[from]));
        if (found == sources_.end()) {
            refuse_line(row.line, "source ", shown(row.cells[from]),
                        " is not mid, left, right or the name of an earlier row");
        }
        if (!found->second) {
            refuse_line(row.line, "source ", shown(row.cells[from]),
                        " is ambiguous: give the rows that have this name different ones");
        }
        return *found->second;
    }

    // Rows may share a name for as long as none is fed by it.
    void remember_name(const Row& row) {
        const auto index = static_cast<int>(table_.filters.size()) - 1;
        const auto [entry, added] = sources_.emplace(lower_case(row.cells[name]), index);
        if (!added && entry->second < 0 && entry->second) {
            refuse_line(row.line, "the name ", shown(row.cells[name]), " is taken by an input");
        }
        if (!added) {
            entry->second = std::nullopt;
        }
    }

    Record header_;
    char delimiter_;
    std::array<std::optional<std::size_t>, column_count> places_{};
    std::array<double, column_count> scales_{};
    std::vector<Row> rows_;
    bool plain_numbers_ = false;  // in the first column
    Numbers numbers_;
    std::map<std::string, std::optional<int>> sources_{
        {"mid", source::mid}, {"left", source::left}, {"right", source::right}};
    Table table_;
};

}  // namespace

std::optional<Table> parse_csv_table(std::string_view text) {
    const std::optional<Header> header = find_header(text);
    if (!header) {
        return std::nullopt;
    }
    Parser parser(*header);
    split_records(text, header->delimiter, [&](Record& record) {
        parser.collect(record);
        return true;
    });
    return parser.finish();
}

}  // namespace heddle::bank
