// The events that an instance can be sent.
#include <algorithm>

#include <lv2/atom/forge.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/time/time.h>

#include "tools/host/instance_parts.hpp"

namespace heddle::host {
namespace {

// Builds the body of one atom object.
class ObjectWriter {
public:
    ObjectWriter(UridMap& urids, const char* type, size_t text_bytes)
        : urids_(urids), words_(32 + text_bytes / 8) {
        lv2_atom_forge_init(&forge_, &urids.map_feature);
        lv2_atom_forge_set_buffer(&forge_, bytes(), words_.size() * 8);
        lv2_atom_forge_object(&forge_, &frame_, 0, urids.map(type));
    }

    LV2_Atom_Forge* key(const char* uri) {
        lv2_atom_forge_key(&forge_, urids_.map(uri));
        return &forge_;
    }

    uint32_t type() const { return forge_.Object; }
    std::span<const uint8_t> body() {
        return {bytes() + sizeof(LV2_Atom), forge_.offset - sizeof(LV2_Atom)};
    }

private:
    uint8_t* bytes() { return reinterpret_cast<uint8_t*>(words_.data()); }

    UridMap& urids_;
    std::vector<uint64_t> words_;
    LV2_Atom_Forge forge_{};
    LV2_Atom_Forge_Frame frame_{};
};

}  // namespace

void Instance::Parts::send(bool Port::* takes, uint64_t frame, uint32_t type,
                           std::span<const uint8_t> body) {
    if (event_inputs.empty()) {
        throw Error(plugin.name + " has no event input");
    }
    const auto declared = std::ranges::find_if(
        event_inputs, [&](const EventInput& input) { return plugin.ports[input.port].*takes; });
    EventInput& input = declared == event_inputs.end() ? event_inputs.front() : *declared;
    input.add(frame, type, body);
    connect(input.port, input.sequence());
    has_events = true;
}

void Instance::send_atom(uint64_t frame, uint32_t type_urid, std::span<const uint8_t> body) {
    parts_->send(&Port::takes_patch, frame, type_urid, body);
}

void Instance::send_midi(uint64_t frame, std::span<const uint8_t> message) {
    parts_->send(&Port::takes_midi, frame, parts_->catalogue.urids.map(LV2_MIDI__MidiEvent),
                 message);
}

void Instance::send_midi(uint64_t frame, std::initializer_list<uint8_t> message) {
    send_midi(frame, std::span(message.begin(), message.size()));
}

void Instance::send_tempo(float beats_per_minute, uint64_t frame) {
    ObjectWriter position(parts_->catalogue.urids, LV2_TIME__Position, 0);
    lv2_atom_forge_float(position.key(LV2_TIME__beatsPerMinute), beats_per_minute);
    lv2_atom_forge_float(position.key(LV2_TIME__speed), 1);
    parts_->send(&Port::takes_position, frame, position.type(), position.body());
}

void Instance::send_path(std::string_view parameter_uri, const std::string& path, uint64_t frame) {
    UridMap& urids = parts_->catalogue.urids;
    ObjectWriter set(urids, LV2_PATCH__Set, path.size());
    lv2_atom_forge_urid(set.key(LV2_PATCH__property), urids.map(parameter_uri));
    lv2_atom_forge_path(set.key(LV2_PATCH__value), path.c_str(), path.size());
    send_atom(frame, set.type(), set.body());
}

void Instance::send_file(const std::string& path, uint64_t frame) {
    if (plugin().file_parameter.empty()) {
        throw Error(plugin().name + " takes no file");
    }
    send_path(plugin().file_parameter, path, frame);
}

}  // namespace heddle::host
