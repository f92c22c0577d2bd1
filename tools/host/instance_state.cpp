// An instance's presets and saved state.
#include <cstring>
#include <filesystem>

#include <lv2/state/state.h>

#include "tools/host/instance_parts.hpp"

namespace heddle::host {
namespace {

constexpr const char* state_file = "state.ttl";

std::optional<float> number_in(UridMap& urids, const void* value, uint32_t type) {
    if (type == urids.map(LV2_ATOM__Float)) {
        return *static_cast<const float*>(value);
    }
    if (type == urids.map(LV2_ATOM__Double)) {
        return *static_cast<const double*>(value);
    }
    if (type == urids.map(LV2_ATOM__Int) || type == urids.map(LV2_ATOM__Bool)) {
        return *static_cast<const int32_t*>(value);
    }
    if (type == urids.map(LV2_ATOM__Long)) {
        return *static_cast<const int64_t*>(value);
    }
    return std::nullopt;
}

}  // namespace

const LV2_Feature* Instance::Parts::schedule_for_restore() const {
    return plugin.restores_in_worker ? features.find(LV2_WORKER__schedule) : nullptr;
}

void Instance::Parts::restore(const LilvState* state) {
    const auto set_control = [](const char* symbol, void* self, const void* value, uint32_t,
                                uint32_t type) {
        auto& parts = *static_cast<Parts*>(self);
        const Port* port = parts.plugin.find_port(symbol);
        const auto number = number_in(parts.catalogue.urids, value, type);
        if (port && port->is_control_input() && number) {
            parts.controls[port->index] = *number;
        }
    };
    const LV2_Feature* offered[] = {schedule_for_restore(), nullptr};
    lilv_state_restore(state, lilv, set_control, this, 0, offered);
}

void Instance::apply_preset(std::string_view label_or_uri) {
    const Preset& preset = plugin().preset(label_or_uri);
    const LilvState* state = parts_->catalogue.state(preset.uri);
    if (!state) {
        throw Error("the preset '" + preset.label + "' of " + plugin().name + " is damaged");
    }
    parts_->restore(state);
}

bool Instance::restore_file(const std::string& path) {
    const auto* interface = parts_->extension<LV2_State_Interface>(LV2_STATE__interface);
    if (!interface || plugin().file_parameter.empty()) {
        return false;
    }
    UridMap& urids = parts_->catalogue.urids;
    struct Property {
        LV2_URID key, type;
        const std::string& value;
    } file{urids.map(plugin().file_parameter), urids.map(LV2_ATOM__Path), path};
    const auto retrieve = [](void* handle, uint32_t key, size_t* size, uint32_t* type,
                             uint32_t* flags) -> const void* {
        const auto& only = *static_cast<Property*>(handle);
        if (key != only.key) {
            return nullptr;
        }
        const auto give = [](auto* wanted, auto value) {
            if (wanted) {
                *wanted = value;
            }
        };
        give(size, only.value.size() + 1);
        give(type, only.type);
        give(flags, LV2_STATE_IS_POD);
        return only.value.c_str();
    };
    const auto unchanged = [](void*, const char* given) { return strdup(given); };
    LV2_State_Map_Path map_path{nullptr, unchanged, unchanged};
    const LV2_Feature mapping{LV2_STATE__mapPath, &map_path};
    const LV2_Feature* offered[] = {&mapping, parts_->schedule_for_restore(), nullptr};
    return interface->restore(parts_->handle, retrieve, &file, 0, offered) == LV2_STATE_SUCCESS;
}

void Instance::save_state(const std::string& folder) {
    const auto get_control = [](const char* symbol, void* self, uint32_t* size,
                                uint32_t* type) -> const void* {
        auto& parts = *static_cast<Parts*>(self);
        *size = sizeof(float);
        *type = parts.catalogue.urids.map(LV2_ATOM__Float);
        return &parts.controls[parts.plugin.port(symbol).index];
    };
    std::filesystem::create_directories(folder);
    const std::string path = std::filesystem::canonical(folder);
    Catalogue& catalogue = parts_->catalogue;
    UridMap& urids = catalogue.urids;
    const std::scoped_lock lock(catalogue.mutex);
    const State state(lilv_state_new_from_instance(
        plugin().lilv_, parts_->lilv, &urids.map_feature, nullptr, path.c_str(), path.c_str(),
        path.c_str(), get_control, parts_.get(), LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE,
        nullptr));
    if (!state || lilv_state_save(catalogue.world.get(), &urids.map_feature, &urids.unmap_feature,
                                  state.get(), nullptr, path.c_str(), state_file) != 0) {
        throw Error("cannot save the state of " + plugin().name + " in " + folder);
    }
}

void Instance::restore_state(const std::string& folder) {
    const auto path = std::filesystem::absolute(folder) / state_file;
    Catalogue& catalogue = parts_->catalogue;
    const std::scoped_lock lock(catalogue.mutex);
    const State state(std::filesystem::exists(path)
                          ? lilv_state_new_from_file(catalogue.world.get(),
                                                     &catalogue.urids.map_feature, nullptr,
                                                     path.c_str())
                          : nullptr);
    if (!state) {
        throw Error("cannot read a plugin's state from " + path.string());
    }
    if (const std::string owner = text_of(lilv_state_get_plugin_uri(state.get()));
        owner != plugin().uri) {
        throw Error(path.string() + " is a state of " + owner + ", not of " + plugin().uri);
    }
    parts_->restore(state.get());
}

}  // namespace heddle::host
