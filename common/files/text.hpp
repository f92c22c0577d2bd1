#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace heddle {

// The file's text with \n for its line ends and plain spaces and minus signs, or nothing if it is
// not a text file. Throws FileError.
std::optional<std::string> read_text(const std::filesystem::path& path);

inline std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return result;
}

inline std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

// The fewest digits that read back as the value. Unlike {}, which gives 1e+05 and 1e-04, it keeps
// exponents for the extremes.
std::string decimal(std::floating_point auto value) {
    const bool ordinary = std::abs(value) > 1e-7 && std::abs(value) <= 1e9;
    const auto style = ordinary ? std::chars_format::fixed : std::chars_format::general;
    std::array<char, 32> digits;
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, style).ptr};
}

// Quoted and shortened, for a message.
std::string shown(std::string_view text);

}  // namespace heddle
