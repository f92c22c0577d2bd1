#include "common/bank/table/eq_command.hpp"

#include <algorithm>

#include "common/files/text.hpp"

namespace heddle::bank {

Command::Command(int number, std::string_view text) : line(number) {
    constexpr std::size_t longest = 1000;
    if (text.size() > longest) {
        refuse_line(line, "it is longer than ", longest, " characters");
    }
    std::string plain = lower_case(text.substr(0, text.find('#')));
    std::ranges::replace(plain, '_', ' ');
    // Such as the "( 125 +2 )" that tells how to dial a frequency on a Behringer unit.
    if (const auto open = plain.find('('), close = plain.find(')', open);
        close != std::string::npos) {
        plain.erase(open, close + 1 - open);
    }
    std::istringstream stream(plain);
    for (std::string word; stream >> word;) {
        const bool unit = word == "hz" || word == "khz" || word == "db" || word == "ms";
        const bool letter = word[0] >= 'a' && word[0] <= 'z';
        if ((word == "pass" || word == "shelf") && !words.empty()) {
            words.back() += word;
        } else if (letter && !unit) {
            words.push_back(word);
        } else {
            std::string& value = values[words.empty() ? "" : words.back()];
            value += (value.empty() ? "" : " ") + word;
        }
    }
}

bool Command::has(std::string_view word) const { return std::ranges::contains(words, word); }

}  // namespace heddle::bank
