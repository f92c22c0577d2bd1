// A plugin's ports in the order of their indices, for the wrapper and the Turtle alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "common/plugin/description.hpp"
#include "common/plugin/editor_messages.hpp"

namespace heddle {

inline std::string uri_of(std::string_view name) { return "urn:heddle:" + std::string(name); }
inline std::string editor_uri(const Description& plugin) { return uri_of(plugin.slug) + "#editor"; }
inline constexpr const char* drawing_uri = "urn:heddle:drawing";
inline constexpr const char* message_uri = "urn:heddle:message";

// clang-format off
inline constexpr Parameter enabled_switch{
    "enabled", "Enabled", "Plugin", Scale::toggle, Unit::none, 0, 1, 1,
    "Off fades to the input and keeps the latency."};
inline constexpr Parameter live_switch{
    "live", "Live", "Plugin", Scale::toggle, Unit::none, 0, 1, 0,
    "Computes on the CPU with no added latency, for monitoring and playing.", {}, 0, true};
// clang-format on

// The outputs through which an instance says how it runs. Only plugins with files have the last.
enum class Report { latency, device, late, launches, kernel_time, round_trip, gpu_memory, status };

// Counts wrap here, so that a float holds them exactly.
inline constexpr int count_modulus = 1 << 24;

inline constexpr std::string_view device_labels[] = {"CPU", "CPU threads", "GPU"};
inline constexpr std::string_view status_labels[] = {"No file", "Loading",   "Ready",
                                                     "Missing", "Empty",     "Unsupported",
                                                     "Damaged", "Too large", "Invalid"};

// clang-format off
inline constexpr Parameter reports[] = {
    {"latency", "Latency", "Plugin", Scale::integer, Unit::none, 0, 1 << 19, 0,
     "The delay from input to output, in frames."},
    {"device", "Device", "Plugin", Scale::choice, Unit::none, 0, 2, 0,
     "Where the sound is computed.", device_labels},
    {"late", "Late periods", "Plugin", Scale::integer, Unit::none, 0, count_modulus, 0,
     "How many periods had to wait for their result. In an export, most do."},
    {"launches", "Launches", "Plugin", Scale::integer, Unit::none, 0, count_modulus, 0,
     "How many launches the whole process has made."},
    {"kernel_time", "Kernel time", "Plugin", Scale::linear, Unit::none, 0, 1e7, 0,
     "How long the last launch ran, in microseconds."},
    {"round_trip", "Round trip", "Plugin", Scale::linear, Unit::none, 0, 1e7, 0,
     "The microseconds from the last instance's arrival until that launch's results were there."},
    {"gpu_memory", "GPU memory", "Plugin", Scale::linear, Unit::none, 0, 1 << 20, 0,
     "The mebibytes that all instances in the process take on the GPU."},
    {"status", "File status", "Plugin", Scale::choice, Unit::none, 0, 8, 0,
     "What became of the last file that was chosen.", status_labels}};
// clang-format on

enum class Role { input, output, key, events, replies, enabled, live, report, parameter, meter };

struct Port {
    Role role;
    int number;  // among those of its role
};

inline std::vector<Port> ports_of(const Description& plugin) {
    const bool files = !plugin.files.empty();
    std::vector<Port> ports;
    const auto add = [&](Role role, std::size_t count) {
        for (int number = 0; std::cmp_less(number, count); ++number) {
            ports.push_back({role, number});
        }
    };
    add(Role::input, plugin.inputs);
    add(Role::output, plugin.outputs);
    add(Role::key, plugin.keys);
    add(Role::events, 1);
    add(Role::replies, 1);
    add(Role::enabled, 1);
    add(Role::live, 1);
    add(Role::report, std::size(reports) - (files ? 0 : 1));
    add(Role::parameter, plugin.parameters.size());
    add(Role::meter, plugin.meters.size());
    return ports;
}

inline constexpr int max_path_bytes = 4096;

// Room for every path, a message that names them, the drawing, and an editor's sound.
constexpr int event_port_bytes(const Description& plugin) {
    const int texts = plugin.files.empty() ? 0 : static_cast<int>(plugin.files.size()) + 1;
    return max_path_bytes * texts + 4 * (plugin.drawing_size + editor_message::max_sound_frames) +
           2048;
}

// NaN, infinity and the like come from a fault in the host. Taken as a control's extreme they could
// be loud, or ring for long, so they change nothing.
inline bool is_meant(float value) { return std::abs(value) < 1e20F; }

// What a value from a host means, for a control that now stands at `present`.
inline float legal_value(const Parameter& parameter, float value, float present) {
    if (!is_meant(value)) [[unlikely]] {
        return present;
    }
    if (parameter.scale == Scale::linear || parameter.scale == Scale::logarithmic) [[likely]] {
        return std::clamp(value, parameter.minimum, parameter.maximum);
    }
    if (parameter.scale == Scale::toggle) {
        return value > 0 ? 1 : 0;
    }
    return std::clamp(std::round(value), parameter.minimum, parameter.maximum);
}

inline float legal_value(const Parameter& parameter, float value) {
    return legal_value(parameter, value, parameter.initial);
}

}  // namespace heddle
