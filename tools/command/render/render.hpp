#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace heddle::command {

inline constexpr int default_midi_rate = 48000;

struct RenderOptions {
    std::vector<std::string> words;  // the input files, then the chain
    std::string output;
    std::string preset;
    std::string format;  // the extension of outputs in a folder
    std::string bits;
    double longest_tail_seconds = 120;
    std::optional<int> midi_rate;
    uint32_t block = 2048;
    int batch = 64;
    bool force = false;
};

int render(const RenderOptions& options);

}  // namespace heddle::command
