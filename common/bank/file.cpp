// Turns a filter table, an equaliser's export or a recording into a network.
#include <algorithm>

#include "common/bank/fit/fit.hpp"
#include "common/bank/table/csv_table.hpp"
#include "common/bank/table/eq_columns.hpp"
#include "common/bank/table/eq_text.hpp"
#include "common/bank/table/packing.hpp"
#include "common/bank/table/stage_design.hpp"
#include "common/files/text.hpp"

namespace heddle::bank {
namespace {

Table read_table(const std::filesystem::path& path, double rate) {
    const std::optional<std::string> text = read_text(path);
    if (!text) {
        // By way of its text, so that the recording and its saved fit sound the same.
        Table table = parse_csv_table(fit_as_csv(path)).value();
        table.guarded = true;
        return table;
    }
    const std::optional<std::string> lines = columns_as_eq_text(*text);
    // Room EQ Wizard's notes are free text, which could pass for a header.
    const bool is_export = lines || trimmed(*text).starts_with("Filter Settings file");
    if (std::optional<Table> table = is_export ? std::nullopt : parse_csv_table(*text)) {
        return std::move(*table);
    }
    if (std::optional<Table> table = parse_eq_text(lines ? *lines : *text, rate)) {
        return std::move(*table);
    }
    if (trimmed(*text).empty()) {
        throw FileError(FileStatus::empty, "the file is blank");
    }
    throw FileError(FileStatus::unsupported,
                    "it has no header with a freq column, and no line like 'Filter 1: ON PK ...'");
}

}  // namespace

PreparedFile prepare_file(const FileRequest& request) {
    Table table = read_table(request.paths.front(), request.rate);
    const auto left_out = std::ranges::count_if(
        table.filters, [&](const Filter& filter) { return above_nyquist(filter, request.rate); });
    if (left_out > 0) {
        table.notes.push_back(sentence("left out ", left_out, " of ", table.filters.size(),
                                       " filters, at or above Nyquist (", request.rate / 2,
                                       " Hz)"));
    }
    PreparedFile file = pack_table(table, request.rate);
    for (const std::string& note : table.notes) {
        file.note += (file.note.empty() ? "" : "; ") + note;
    }
    return file;
}

}  // namespace heddle::bank
