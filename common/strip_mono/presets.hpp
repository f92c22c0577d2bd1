#pragma once

#include <algorithm>

#include "common/strip/presets.hpp"
#include "common/strip_mono/description.hpp"

namespace heddle::strip_mono {

// The stereo strip's presets, but for those that need a stereo control.
inline std::vector<Preset> presets() {
    const auto stereo_only = [](const auto& setting) {
        return !std::ranges::contains(description.parameters, setting.first, &Parameter::symbol);
    };
    std::vector<Preset> kept = strip::presets();
    std::erase_if(kept, [&](const Preset& preset) {
        return std::ranges::any_of(preset.values, stereo_only);
    });
    return kept;
}

}  // namespace heddle::strip_mono
