#pragma once

#include <bit>
#include <cmath>
#include <utility>

#include "common/plugin/ports.hpp"
#include "common/plugin/tick.hpp"
#include "gpu/job/job.hpp"

namespace heddle {

// An instance's settings, and the events for those that its streams have not had yet.
class ControlSender {
public:
    ControlSender(const Description& plugin, double rate)
        : count_(control_at(plugin.parameters.size()).slot) {
        const auto declare = [&](Control control, const Parameter& parameter) {
            settings_.values[control.slot] = parameter.initial;
            blanks_[control.slot] = blank_event(control, parameter, rate);
        };
        declare(builtin::enabled, enabled_switch);
        declare(builtin::tempo_bpm, {.initial = usual_tempo_bpm, .glide_ms = 0});
        declare(builtin::key_connected, {.glide_ms = 0});
        for (int index = 0; index < std::ssize(plugin.parameters); ++index) {
            declare(control_at(index), plugin.parameters[index]);
        }
    }

    const Settings& settings() const { return settings_; }

    void set(Control control, float value) {
        if (std::exchange(settings_.values[control.slot], value) != value) {
            mark(control.slot);
        }
    }

    void mark_all() {
        for (int slot = 0; slot < count_; ++slot) {
            mark(slot);
        }
    }

    // Calls post() with all the events, if there are any.
    template <class Post>
    void send(Post&& post) {
        Event events[max_controls];
        Event* next = events;
        for (int word = 0; word < std::ssize(unsent_); ++word) {
            for (auto left = std::exchange(unsent_[word], 0); left != 0; left &= left - 1) {
                const int slot = word * 64 + std::countr_zero(left);
                *next = blanks_[slot];
                next++->aim.value = settings_.values[slot];
            }
        }
        if (next != events) {
            post(std::span<const Event>(events, next));
        }
    }

private:
    static constexpr float usual_tempo_bpm = 120;

    // All of a control's event but its value.
    static Event blank_event(Control control, const Parameter& parameter, double rate) {
        const bool jumps = parameter.glide_ms == 0 || parameter.scale == Scale::integer ||
                           parameter.scale == Scale::choice;
        const double glide =
            jumps ? 1 : -std::expm1(-1000 * tick_frames / (parameter.glide_ms * rate));
        return {0,
                parameter.scale == Scale::logarithmic ? EventType::logarithmic : EventType::linear,
                static_cast<std::uint16_t>(control.slot),
                {.aim = {0, static_cast<float>(glide)}}};
    }

    void mark(unsigned slot) { unsent_[slot / 64] |= std::uint64_t{1} << slot % 64; }

    std::uint64_t unsent_[max_controls / 64]{};
    int count_;
    Settings settings_{};
    Event blanks_[max_controls]{};
};

}  // namespace heddle
