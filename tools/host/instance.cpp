// An instance's life, its ports and its run().
#include "tools/host/instance.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include <lv2/buf-size/buf-size.h>

#include "tools/host/instance_parts.hpp"

namespace heddle::host {
namespace {

constexpr uint32_t least_event_output_bytes = 8192;

uint32_t channel_port(const Plugin& plugin, const std::vector<uint32_t>& ports, size_t channel,
                      const char* kind) {
    if (channel >= ports.size()) {
        throw Error(plugin.name + " has no " + kind + " " + std::to_string(channel + 1));
    }
    return ports[channel];
}

uint32_t control_port(const Plugin& plugin, std::string_view symbol) {
    const Port& port = plugin.port(symbol);
    if (port.type != PortType::control) {
        throw Error("'" + port.symbol + "' of " + plugin.name + " is not a control");
    }
    return port.index;
}

}  // namespace

Instance::Parts::Parts(const Plugin& described, Catalogue& owner, const Options& options)
    : plugin(described),
      catalogue(owner),
      features(owner.urids, options, &worker.schedule_feature),
      controls(described.ports.size()),
      connected(described.ports.size()) {}

Instance::Parts::~Parts() {
    if (lilv) {
        worker.stop();
        if (active) {
            lilv_instance_deactivate(lilv);
        }
        const std::scoped_lock lock(catalogue.mutex);
        lilv_instance_free(lilv);
    }
}

void Instance::Parts::connect(uint32_t port, void* buffer) {
    lilv_instance_connect_port(lilv, port, buffer);
    connected[port] = true;
}

void Instance::Parts::connect_spares(uint32_t frames) {
    std::vector<uint32_t> needy;
    for (const Port& port : plugin.ports) {
        const bool is_signal = port.type == PortType::audio || port.type == PortType::cv;
        if (is_signal && !port.optional && !connected[port.index]) {
            needy.push_back(port.index);
        }
    }
    const size_t length = std::max(frames, 1U);
    spares.assign(needy.size() * length, 0.0F);
    for (size_t i = 0; i < needy.size(); ++i) {
        lilv_instance_connect_port(lilv, needy[i], &spares[i * length]);
    }
    spare_frames = needy.empty() ? UINT32_MAX : frames;
}

Instance::Instance(const Plugin& plugin, const Options& options)
    : parts_(std::make_unique<Parts>(plugin, plugin.catalogue_, options)),
      controls_(parts_->controls.data()) {
    Parts& parts = *parts_;
    for (const std::string& feature : plugin.required_features) {
        if (!parts.features.offers(feature)) {
            throw Error(plugin.name + " needs a feature that this host lacks: " + feature);
        }
    }
    {
        const std::scoped_lock lock(parts.catalogue.mutex);
        parts.lilv = lilv_plugin_instantiate(plugin.lilv_, options.rate, parts.features.list());
    }
    const std::string reason = parts.features.end_instantiation(parts.lilv != nullptr);
    if (!parts.lilv) {
        throw Error(plugin.name + " could not start" + (reason.empty() ? "" : ": " + reason));
    }
    parts.run = lilv_instance_get_descriptor(parts.lilv)->run;
    parts.handle = lilv_instance_get_handle(parts.lilv);

    UridMap& urids = parts.catalogue.urids;
    for (const Port& port : plugin.ports) {
        if (port.type == PortType::control) {
            controls_[port.index] = port.input ? port.default_value : 0;
            parts.connect(port.index, &controls_[port.index]);
        } else if (port.type == PortType::atom && options.no_features) {
            continue;  // without URIDs there are no atoms
        } else if (port.type == PortType::atom && port.input) {
            auto& input =
                parts.event_inputs.emplace_back(port.index, urids.map(LV2_ATOM__Sequence));
            parts.connect(port.index, input.sequence());
        } else if (port.type == PortType::atom) {
            const uint32_t bytes = std::max(port.minimum_bytes, least_event_output_bytes);
            parts.event_outputs.push_back(
                {std::make_unique<uint64_t[]>(bytes / 8 + 2), {bytes, urids.map(LV2_ATOM__Chunk)}});
            parts.connect(port.index, parts.event_outputs.back().words.get());
        } else if (port.type == PortType::unknown && !port.optional) {
            throw Error(plugin.name + " has a port of a kind that this host lacks: " + port.symbol);
        }
    }

    const auto* worker = parts.extension<LV2_Worker_Interface>(LV2_WORKER__interface);
    if (worker && parts.features.offers(LV2_WORKER__schedule)) {
        parts.worker.start(worker, parts.handle, options.worker == WorkerMode::thread);
        parts.has_worker = true;
    }
    if (plugin.loads_default_state && !options.no_features) {
        if (const LilvState* state = parts.catalogue.state(plugin.uri)) {
            parts.restore(state);
        }
    }
}

Instance::Instance(Instance&&) noexcept = default;
Instance& Instance::operator=(Instance&&) noexcept = default;
Instance::~Instance() = default;

const Plugin& Instance::plugin() const { return parts_->plugin; }

void Instance::set(std::string_view symbol, float value) {
    set(control_port(plugin(), symbol), value);
}

float Instance::get(std::string_view symbol) const { return get(control_port(plugin(), symbol)); }

void Instance::connect(uint32_t port, void* buffer) { parts_->connect(port, buffer); }

void Instance::connect_input(size_t channel, const float* samples) {
    connect(channel_port(plugin(), plugin().audio_inputs, channel, "audio input"),
            const_cast<float*>(samples));
}

void Instance::connect_output(size_t channel, float* samples) {
    connect(channel_port(plugin(), plugin().audio_outputs, channel, "audio output"), samples);
}

void Instance::connect_side_chain(size_t channel, const float* samples) {
    connect(channel_port(plugin(), plugin().side_chain_inputs, channel, "side-chain input"),
            const_cast<float*>(samples));
}

void Instance::activate() {
    if (!parts_->active) {
        lilv_instance_activate(parts_->lilv);
        parts_->active = true;
    }
}

void Instance::deactivate() {
    if (parts_->active) {
        lilv_instance_deactivate(parts_->lilv);
        parts_->active = false;
    }
}

void Instance::run(uint32_t frames) {
    Parts& parts = *parts_;
    if (std::cmp_greater(frames, parts.spare_frames)) [[unlikely]] {
        parts.connect_spares(frames);
    }
    if (!parts.active) [[unlikely]] {
        activate();
    }
    if (parts.has_events) [[unlikely]] {
        parts.has_events = false;
        for (EventInput& input : parts.event_inputs) {
            input.advance(frames);
            parts.has_events |= !input.idle();
        }
    }
    for (const Parts::EventOutput& output : parts.event_outputs) {
        std::memcpy(output.words.get(), &output.empty, sizeof output.empty);
    }
    parts.run(parts.handle, frames);
    if (parts.has_worker) {
        parts.worker.finish_run();
    }
}

uint32_t Instance::latency() const {
    const float reported = plugin().latency_port ? get(*plugin().latency_port) : 0;
    return reported > 0 ? std::lround(reported) : 0;
}

const void* Instance::output_events() const {
    if (parts_->event_outputs.empty()) {
        return nullptr;
    }
    const auto* atom = reinterpret_cast<const LV2_Atom*>(parts_->event_outputs[0].words.get());
    return atom->type == parts_->catalogue.urids.map(LV2_ATOM__Sequence) ? atom : nullptr;
}

void Instance::wait_for_worker() { parts_->worker.wait(); }

bool Instance::set_period(uint32_t frames) {
    const auto* interface = parts_->extension<LV2_Options_Interface>(LV2_OPTIONS__interface);
    if (!interface || !interface->set) {
        return false;
    }
    UridMap& urids = parts_->catalogue.urids;
    const auto value = static_cast<int32_t>(frames);
    const LV2_Options_Option options[] = {
        {LV2_OPTIONS_INSTANCE, 0, urids.map(LV2_BUF_SIZE__nominalBlockLength), sizeof value,
         urids.map(LV2_ATOM__Int), &value},
        {}};
    return interface->set(parts_->handle, options) == LV2_OPTIONS_SUCCESS;
}

}  // namespace heddle::host
