#pragma once

#include <sndfile.h>

#include <array>
#include <cstdio>
#include <optional>
#include <sstream>
#include <string>

namespace heddle {

// Whether the log says that a chunk is cut short. It is empty if the log does not name the chunk.
inline std::optional<bool> is_cut_short(const char* log, const std::string& chunk) {
    // Programs that write to a pipe give a size this large to mean "unknown".
    constexpr long long unknown_size = 0x7f000000;
    const std::string pattern = " " + chunk + " : %lld (should be %lld)";
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        long long promised = 0;
        long long present = 0;
        if (const int sizes = std::sscanf(line.c_str(), pattern.c_str(), &promised, &present);
            sizes > 0) {
            return sizes == 2 && promised > present && promised < unknown_size;
        }
    }
    return std::nullopt;
}

// libsndfile quietly shortens a file that lacks its end, and says so only in its log.
inline bool lacks_its_end(SNDFILE* sound) {
    std::array<char, 4096> log{};
    sf_command(sound, SFC_GET_LOG_INFO, log.data(), log.size());
    // An Ogg file that ends inside a page. A recording of a stream may lack the bit alone.
    if (const std::string_view text = log.data(); text.contains("lacks an end-of-stream bit")) {
        return text.contains("Junk after the last page");
    }
    // W64 and RF64 compare only the whole file. In WAV, CAF, AIFF and AU the audio's chunk decides,
    // since programs get the whole's size wrong, unless tags have crowded it out of the log.
    for (const char* chunk :
         {"riff", "Riff size", "data", "SSND", "Data Size", "RIFF", "RIFX", "FORM"}) {
        if (const std::optional<bool> cut_short = is_cut_short(log.data(), chunk)) {
            return *cut_short;
        }
    }
    return false;
}

}  // namespace heddle
