#include "tests/support/raw_instance.hpp"

#include <utility>

#include <lv2/atom/util.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/log/log.h>
#include <lv2/patch/patch.h>

namespace heddle::test {
namespace {

constexpr std::size_t room_words = 4096;

LV2_URID_Map urid_map{nullptr,
                      [](LV2_URID_Map_Handle, const char* uri) { return world().map(uri); }};

int ignore_line(LV2_Log_Handle /*handle*/, LV2_URID /*type*/, const char* /*format*/,
                va_list /*values*/) {
    return 0;
}
LV2_Log_Log quiet_log{nullptr, nullptr, ignore_line};

}  // namespace

RawInstance::RawInstance(const std::string& name)
    : plugin(world().find(name)),
      controls(plugin.ports.size()),
      inputs(noise(plugin.audio_inputs.size(), longest_block)),
      outputs(silence(plugin.audio_outputs.size(), longest_block)),
      event_room_(room_words),
      reply_room_(room_words),
      library_(dlopen((plugin.bundle + "/heddle.so").c_str(), RTLD_NOW)),
      schedule_{&work_scheduled_, [](void* flag, std::uint32_t, const void*) {
                    *static_cast<bool*>(flag) = true;
                    return LV2_WORKER_SUCCESS;
                }} {
    const auto describe =
        reinterpret_cast<LV2_Descriptor_Function>(dlsym(library_, "lv2_descriptor"));
    for (std::uint32_t index = 0; descriptor == nullptr || descriptor->URI != plugin.uri; ++index) {
        descriptor = describe(index);
    }
    LV2_Options_Option options[] = {
        {LV2_OPTIONS_INSTANCE, 0, world().map(LV2_BUF_SIZE__nominalBlockLength), sizeof period,
         world().map(LV2_ATOM__Int), &period},
        {}};
    const LV2_Feature offered[] = {{LV2_URID__map, &urid_map},
                                   {LV2_OPTIONS__options, options},
                                   {LV2_WORKER__schedule, &schedule_},
                                   {LV2_LOG__log, &quiet_log}};
    const LV2_Feature* features[] = {&offered[0], &offered[1], &offered[2], &offered[3], nullptr};
    handle = descriptor->instantiate(descriptor, 48000, plugin.bundle.c_str(), features);
    if (handle == nullptr) {
        throw std::runtime_error("cannot start " + name);
    }

    events = reinterpret_cast<LV2_Atom_Sequence*>(event_room_.data());
    replies = reinterpret_cast<LV2_Atom_Sequence*>(reply_room_.data());
    events->atom = {sizeof events->body, world().map(LV2_ATOM__Sequence)};
    for (const host::Port& port : plugin.ports) {
        controls[port.index] = port.default_value;
        if (port.type == host::PortType::control) {
            descriptor->connect_port(handle, port.index, &controls[port.index]);
        } else if (port.type == host::PortType::atom) {
            descriptor->connect_port(handle, port.index, port.input ? events : replies);
        }
    }
    for (std::size_t channel = 0; channel < inputs.size(); ++channel) {
        descriptor->connect_port(handle, plugin.audio_inputs[channel], inputs[channel].data());
    }
    for (std::size_t channel = 0; channel < outputs.size(); ++channel) {
        descriptor->connect_port(handle, plugin.audio_outputs[channel], outputs[channel].data());
    }
    descriptor->activate(handle);
}

RawInstance::~RawInstance() {
    descriptor->deactivate(handle);
    descriptor->cleanup(handle);
    dlclose(library_);
}

void RawInstance::add_event(std::int64_t frame, LV2_URID type,
                            std::span<const std::byte> body) const {
    LV2_Atom_Event* event = lv2_atom_sequence_end(&events->body, events->atom.size);
    *event = {{frame}, {static_cast<std::uint32_t>(body.size()), type}};
    std::ranges::copy(body, reinterpret_cast<std::byte*>(event + 1));
    events->atom.size += lv2_atom_pad_size(sizeof *event + body.size());
}

void RawInstance::run(int frames) const {
    replies->atom = {(room_words - 1) * sizeof(std::uint64_t), 0};
    descriptor->run(handle, frames);
    lv2_atom_sequence_clear(events);
}

void RawInstance::work() {
    if (std::exchange(work_scheduled_, false)) {
        extension<LV2_Worker_Interface>(LV2_WORKER__interface)
            ->work(handle, nullptr, nullptr, 0, nullptr);
    }
}

std::vector<std::byte> patch_set(const std::string& property, const std::string& path) {
    const auto map = [](const std::string& uri) { return world().map(uri); };
    std::vector<std::byte> body = bytes_of(
        LV2_Atom_Object_Body{0, map(LV2_PATCH__Set)},
        LV2_Atom_Property_Body{
            map(LV2_PATCH__property), 0, {sizeof(LV2_URID), map(LV2_ATOM__URID)}},
        map(property), LV2_URID{0},
        LV2_Atom_Property_Body{map(LV2_PATCH__value),
                               0,
                               {static_cast<std::uint32_t>(path.size()), map(LV2_ATOM__Path)}});
    body.append_range(std::as_bytes(std::span(path)));
    return body;
}

}  // namespace heddle::test
