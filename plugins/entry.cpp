// The library's one export, and the LV2 calls behind it.
#include "common/all_descriptions.hpp"
#include "plugins/wrapper.hpp"

namespace heddle {

// An LV2 extension that only one plugin has, or null.
using OwnExtension = const void*(std::string_view uri);

// Weak, because only some plugins define them.
#define HEDDLE_DECLARE(name)                                             \
    namespace name {                                                     \
    [[gnu::weak, gnu::visibility("hidden")]] PrepareFile prepare_file;   \
    [[gnu::weak, gnu::visibility("hidden")]] OwnExtension own_extension; \
    }
HEDDLE_PLUGINS(HEDDLE_DECLARE)

namespace {

struct Kind {
    const Description& description;
    PrepareFile* prepare;
    const void* (*extension)(const char* uri);
};

const void* find_extension(const Description& plugin, OwnExtension* own, std::string_view uri);

#define HEDDLE_KIND(name)                   \
    {name::description, name::prepare_file, \
     [](const char* uri) { return find_extension(name::description, name::own_extension, uri); }},
constexpr Kind kinds[] = {HEDDLE_PLUGINS(HEDDLE_KIND)};

Wrapper& wrapper(LV2_Handle handle) { return *static_cast<Wrapper*>(handle); }

LV2_Handle instantiate(const LV2_Descriptor* descriptor, double rate, const char* /*bundle*/,
                       const LV2_Feature* const* features) {
    const Kind* kind = std::ranges::find(
        kinds, descriptor->URI, [](const Kind& each) { return uri_of(each.description.slug); });
    const HostFeatures host(features);
    try {
        return new Wrapper({kind->description, static_cast<int>(kind - kinds), rate}, kind->prepare,
                           host);
    } catch (const std::exception& error) {
        host.log(Severity::error, error.what());
        return nullptr;
    }
}

constexpr LV2_Worker_Interface worker{
    [](LV2_Handle handle, LV2_Worker_Respond_Function, LV2_Worker_Respond_Handle, std::uint32_t,
       const void*) {
        if (FileDesk* files = wrapper(handle).files()) {
            files->work();
        }
        return LV2_WORKER_SUCCESS;
    },
    [](LV2_Handle, std::uint32_t, const void*) { return LV2_WORKER_SUCCESS; }, nullptr};

constexpr LV2_Options_Interface options{
    [](LV2_Handle, LV2_Options_Option*) -> std::uint32_t { return LV2_OPTIONS_ERR_BAD_KEY; },
    [](LV2_Handle handle, const LV2_Options_Option* given) -> std::uint32_t {
        wrapper(handle).take_options(given);
        return LV2_OPTIONS_SUCCESS;
    }};

constexpr LV2_State_Interface state{
    [](LV2_Handle handle, LV2_State_Store_Function store, LV2_State_Handle host, std::uint32_t,
       const LV2_Feature* const* features) {
        FileDesk* files = wrapper(handle).files();
        return files != nullptr ? files->save(store, host, features) : LV2_STATE_ERR_NO_FEATURE;
    },
    // A file that cannot be loaded is no failure of the state: some hosts would drop the plugin.
    [](LV2_Handle handle, LV2_State_Retrieve_Function retrieve, LV2_State_Handle host,
       std::uint32_t, const LV2_Feature* const* features) {
        FileDesk* files = wrapper(handle).files();
        if (files == nullptr) {
            return LV2_STATE_ERR_NO_FEATURE;
        }
        files->restore(retrieve, host, features);
        return LV2_STATE_SUCCESS;
    }};

const void* find_extension(const Description& plugin, OwnExtension* own, std::string_view uri) {
    if (uri == LV2_OPTIONS__interface) {
        return &options;
    }
    if (!plugin.files.empty() && uri == LV2_WORKER__interface) {
        return &worker;
    }
    if (!plugin.files.empty() && uri == LV2_STATE__interface) {
        return &state;
    }
    return own != nullptr ? own(uri) : nullptr;
}

struct Descriptors {
    Descriptors() {
        for (std::size_t index = 0; index < std::size(kinds); ++index) {
            const Description& plugin = kinds[index].description;
            uris[index] = uri_of(plugin.slug);
            list[index] = {uris[index].c_str(),
                           instantiate,
                           [](LV2_Handle handle, std::uint32_t port, void* buffer) {
                               wrapper(handle).connect(port, buffer);
                           },
                           [](LV2_Handle handle) { wrapper(handle).activate(); },
                           [](LV2_Handle handle, std::uint32_t frames) {
                               wrapper(handle).run(static_cast<int>(frames));
                           },
                           [](LV2_Handle) {},
                           [](LV2_Handle handle) { delete &wrapper(handle); },
                           kinds[index].extension};
        }
    }

    std::string uris[std::size(kinds)];
    LV2_Descriptor list[std::size(kinds)];
};

}  // namespace
}  // namespace heddle

LV2_SYMBOL_EXPORT const LV2_Descriptor* lv2_descriptor(std::uint32_t index) {
    // Never destroyed: a host may still use them while it exits.
    static const auto* const descriptors = new heddle::Descriptors;
    return index < std::size(descriptors->list) ? &descriptors->list[index] : nullptr;
}
