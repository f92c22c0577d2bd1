#pragma once

#include <chrono>
#include <functional>

#include "gpu/device/device.hpp"

namespace heddle {

// Opens a GPU whose driver may hang. Opening, closing and all that concerns memory then return in
// any case, and one that hangs loses the GPU. The scheduler watches the launcher's calls itself.
// If the GPU drives a display, the last quarter of its memory is refused.
std::shared_ptr<Device> open_watched(const std::function<std::shared_ptr<Device>()>& open,
                                     std::chrono::seconds limit_to_open_or_close);

}  // namespace heddle
