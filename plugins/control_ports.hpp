#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "common/plugin/description.hpp"

namespace heddle {

// A plugin's control ports, and which of them the host has changed.
class ControlPorts {
public:
    explicit ControlPorts(std::span<const Parameter> parameters)
        : count_(static_cast<int>(parameters.size())) {
        for (int index = 0; index < count_; ++index) {
            ports_[index] = &parameters[index].initial;
            seen_[index] = std::bit_cast<std::uint32_t>(*ports_[index]);
        }
    }

    void connect(int index, const float* value) {
        if (std::exchange(ports_[index], value) != value) {
            row_ = nullptr;
            layout_known_ = false;
        }
    }

    void prefetch() const {
        for (int index = 0; index < count_ && row_ != nullptr; index += 16) {
            __builtin_prefetch(row_ + index);
            __builtin_prefetch(seen_ + index);
        }
    }

    // Calls body(index, value).
    template <class Body>
    void each_change(Body&& body) {
        if (row_ != nullptr && std::memcmp(row_, seen_, count_ * sizeof(float)) == 0) [[likely]] {
            return;
        }
        if (!std::exchange(layout_known_, true)) {
            const auto gap = [](const float* a, const float* b) { return b != a + 1; };
            row_ = std::adjacent_find(ports_, ports_ + count_, gap) == ports_ + count_ ? ports_[0]
                                                                                       : nullptr;
        }
        const float* const row = row_;
        for (int index = 0, count = count_; index < count; ++index) {
            const float value = row != nullptr ? row[index] : *ports_[index];
            if (std::bit_cast<std::uint32_t>(value) != seen_[index]) {
                seen_[index] = std::bit_cast<std::uint32_t>(value);
                body(index, value);
            }
        }
    }

private:
    const float* row_ = nullptr;  // most hosts keep the values side by side
    int count_;
    bool layout_known_ = false;
    std::uint32_t seen_[max_controls];  // as bits, so that NaN equals itself
    const float* ports_[max_controls]{};
};

}  // namespace heddle
