#include "common/files/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <fstream>

#include "common/plugin/file.hpp"

namespace heddle {
namespace {

constexpr std::size_t most_mebibytes = 16;

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string from_utf16(std::string bytes) {
    std::string text(bytes.size() * 2, '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread != 0) {
        throw FileError(FileStatus::damaged, "its UTF-16 text is damaged");
    }
    text.resize(text.size() - room);
    return text;
}

std::string plain(std::string_view text) {
    static constexpr std::pair<std::string_view, std::string_view> spellings[] = {
        {"\r\n", "\n"},  {"\r", "\n"},    {"\ufeff", ""},  {"\u200b", ""}, {"\x1a", ""},
        {"\u00a0", " "}, {"\u202f", " "}, {"\u2212", "-"}, {"\u2013", "-"}};
    std::string result;
    while (!text.empty()) {
        const bool ordinary = text[0] >= ' ' && text[0] <= '~';
        const auto* found = ordinary ? std::end(spellings)
                                     : std::ranges::find_if(spellings, [&](const auto& spelling) {
                                           return text.starts_with(spelling.first);
                                       });
        const bool replaced = found != std::end(spellings);
        result += replaced ? found->second : text.substr(0, 1);
        text.remove_prefix(replaced ? found->first.size() : 1);
    }
    return result;
}

std::string read_start(const std::filesystem::path& path, std::size_t most) {
    std::string bytes(most, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(bytes.data(), static_cast<std::streamsize>(most));
    bytes.resize(file.gcount());
    return bytes;
}

}  // namespace

std::optional<std::string> read_text(const std::filesystem::path& path) {
    std::error_code error;
    const std::size_t size = std::filesystem::file_size(path, error);
    const std::string start = error ? "" : read_start(path, 1024);
    if (start.starts_with("PK\3\4") || start.starts_with("\xd0\xcf\x11\xe0")) {
        throw FileError(FileStatus::unsupported,
                        "it is a spreadsheet or an archive: save the table as CSV");
    }
    if (start.empty() || (start.contains('\0') && !is_utf16(start))) {
        return std::nullopt;
    }
    if (size > most_mebibytes << 20) {
        throw FileError(FileStatus::too_large, "it is larger than the limit of " +
                                                   std::to_string(most_mebibytes) + " MiB of text");
    }
    const std::string bytes = read_start(path, size);
    return plain(is_utf16(bytes) ? from_utf16(bytes) : bytes);
}

std::string shown(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) {
        --length;  // not inside a character
    }
    std::string result(text.substr(0, length));
    std::ranges::replace_if(result, [](unsigned char letter) { return letter < ' '; }, ' ');
    return "'" + result + (length < text.size() ? "...'" : "'");
}

}  // namespace heddle
