#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/command/render/sound_writer.hpp"

namespace heddle::command {

// Writes what a chain gives after its input has ended, up to the last sample that can be heard.
class Tail {
public:
    // Silence does not end it before `shortest_seconds`.
    Tail(int rate, int channels, double shortest_seconds, double longest_seconds);

    void take(std::span<float> interleaved, SoundWriter& writer);

    bool ended() const {
        return frames_ == longest_ ||
               (frames_ >= shortest_ && quiet_.size() >= patience_ * channels_);
    }
    bool cut_short() const { return cut_short_; }

private:
    size_t channels_;
    size_t shortest_, longest_, fade_, patience_;  // in frames
    size_t frames_ = 0;
    bool cut_short_ = false;
    std::vector<float> quiet_;  // held back, and written only if sound follows
};

}  // namespace heddle::command
