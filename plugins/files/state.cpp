#include "plugins/files/state.hpp"

#include <lv2/core/lv2_util.h>

#include "plugins/atoms.hpp"

namespace heddle {
namespace {

// The host restores ports itself, but they can be read only in run(). With copies in the state, a
// file is prepared once, and before the first sample.
LV2_URID hint_key(const StateCall& call, const Parameter& parameter) {
    return call.host.urid(uri_of("hint:") + std::string(parameter.symbol));
}

template <class Body>
void each_reloading_control(const Description& plugin, Body&& body) {
    for (std::size_t index = 0; index < plugin.parameters.size(); ++index) {
        if (plugin.parameters[index].reloads_file) {
            body(plugin.parameters[index], control_at(index).slot);
        }
    }
}

template <class Direction>
std::string mapped(const StateCall& call, Direction direction, const std::string& path) {
    const auto* map =
        static_cast<LV2_State_Map_Path*>(lv2_features_data(call.features, LV2_STATE__mapPath));
    char* result =
        map != nullptr && !path.empty() ? (map->*direction)(map->handle, path.c_str()) : nullptr;
    if (result == nullptr) {
        return path;
    }
    std::string copy = result;
    const auto* owner =
        static_cast<LV2_State_Free_Path*>(lv2_features_data(call.features, LV2_STATE__freePath));
    owner != nullptr ? owner->free_path(owner->handle, result) : std::free(result);
    return copy.empty() ? path : copy;
}

}  // namespace

std::vector<float> legal_drawing(Bytes floats, int size) {
    constexpr Parameter level{};
    const std::size_t count = std::min<std::size_t>(floats.size() / sizeof(float), size);
    std::vector<float> drawing(count > 0 ? size : 0);
    std::ranges::copy(floats.first(count * sizeof(float)),
                      reinterpret_cast<std::byte*>(drawing.data()));
    for (float& value : drawing) {
        value = legal_value(level, value);
    }
    return drawing;
}

std::vector<std::byte> vector_body(const std::vector<float>& values, const Urids& urids) {
    const LV2_Atom_Vector_Body heading[] = {{sizeof(float), urids.float32}};
    std::vector<std::byte> body;
    body.append_range(std::as_bytes(std::span(heading)));
    body.append_range(std::as_bytes(std::span(values)));
    return body;
}

LV2_State_Status write_state(const StateCall& call, LV2_State_Store_Function store,
                             const Loader& loader, bool live) {
    const Urids& urids = call.urids;
    LV2_State_Status worst = LV2_STATE_SUCCESS;
    const auto put = [&](LV2_URID key, LV2_URID type, const void* value, std::size_t bytes) {
        worst = std::max(worst, store(call.handle, key, value, bytes, type,
                                      LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE));
    };
    // "None" is an empty string. A key that is absent, as in a preset, leaves things as they are.
    for (int slot = 0; slot < std::ssize(urids.files); ++slot) {
        const std::string path =
            mapped(call, &LV2_State_Map_Path::abstract_path, loader.path(slot));
        put(urids.files[slot], path.empty() ? urids.string : urids.path, path.c_str(),
            path.size() + 1);
    }
    if (!loader.drawing().empty()) {
        const std::vector<std::byte> body = vector_body(loader.drawing(), urids);
        put(urids.drawing, urids.vector, body.data(), body.size());
    } else if (call.plugin.drawing_size > 0) {
        put(urids.drawing, urids.string, "", 1);
    }
    const auto hint = [&](const Parameter& parameter, float value) {
        put(hint_key(call, parameter), urids.float32, &value, sizeof value);
    };
    each_reloading_control(call.plugin, [&](const Parameter& parameter, int slot) {
        hint(parameter, loader.settings().values[slot]);
    });
    if (call.plugin.splits_when_live) {
        hint(live_switch, live ? 1 : 0);
    }
    return worst;
}

StoredState read_state(const StateCall& call, LV2_State_Retrieve_Function retrieve,
                       const Settings& present) {
    const Urids& urids = call.urids;
    const auto get = [&](LV2_URID key) {
        std::size_t bytes = 0;
        std::uint32_t type = 0;
        std::uint32_t flags = 0;
        const void* value = retrieve(call.handle, key, &bytes, &type, &flags);
        return value != nullptr ? Atom{type, {static_cast<const std::byte*>(value), bytes}}
                                : Atom{};
    };
    StoredState state{{.paths{}, .drawing{}, .settings = present, .from_state = true}, {}};
    for (int slot = 0; slot < std::ssize(urids.files); ++slot) {
        if (const Atom path = get(urids.files[slot]);
            path.type == urids.path || path.type == urids.string) {
            state.choice.paths[slot] =
                mapped(call, &LV2_State_Map_Path::absolute_path, std::string(path.text()));
        }
    }
    if (const Atom drawing = get(urids.drawing); drawing.type != 0) {
        state.choice.drawing = legal_drawing(floats_in(drawing, urids), call.plugin.drawing_size);
    }
    each_reloading_control(call.plugin, [&](const Parameter& parameter, int slot) {
        if (const auto value = get(hint_key(call, parameter)).as<float>(urids.float32)) {
            float& setting = state.choice.settings.values[slot];
            setting = legal_value(parameter, *value, setting);
        }
    });
    if (const auto live = get(hint_key(call, live_switch)).as<float>(urids.float32);
        live && is_meant(*live)) {
        state.live = *live > 0;
    }
    return state;
}

}  // namespace heddle
