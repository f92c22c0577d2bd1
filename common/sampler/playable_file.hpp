// What the sampler takes of a file. Its editor draws the same.
#pragma once

#include <algorithm>

#include "common/files/audio_file.hpp"

namespace heddle::sampler {

inline constexpr AudioLimits file_limits{.seconds = 600, .channels = 8};

inline void keep_playable_channels(AudioFile& file) {
    file.channels.resize(std::min<std::size_t>(file.channels.size(), file.b_format ? 1 : 2));
}

}  // namespace heddle::sampler
