#include "tools/host/plugin.hpp"

#include <strings.h>

#include <algorithm>
#include <cmath>
#include <map>

#include <lv2/atom/atom.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/port-props/port-props.h>
#include <lv2/presets/presets.h>
#include <lv2/resize-port/resize-port.h>
#include <lv2/state/state.h>
#include <lv2/time/time.h>
#include <lv2/units/units.h>

#include "tools/host/catalogue.hpp"
#include "tools/host/error.hpp"

namespace heddle::host {
namespace {

constexpr const char* heddle_file = "urn:heddle:file";
constexpr const char* heddle_second_file = "urn:heddle:file2";

struct PortReader {
    const Catalogue& catalogue;
    const LilvPlugin* plugin;
    const LilvPort* port;

    bool is_a(const char* type) const {
        return lilv_port_is_a(plugin, port, catalogue.uri(type).get());
    }
    bool has(const char* property) const {
        return lilv_port_has_property(plugin, port, catalogue.uri(property).get());
    }
    bool supports(const char* event) const {
        return lilv_port_supports_event(plugin, port, catalogue.uri(event).get());
    }
    Node get(const char* predicate) const {
        return Node(lilv_port_get(plugin, port, catalogue.uri(predicate).get()));
    }
    float number(const char* predicate, float otherwise) const {
        const Node node = get(predicate);
        const bool numeric = lilv_node_is_float(node.get()) || lilv_node_is_int(node.get());
        return numeric ? lilv_node_as_float(node.get()) : otherwise;
    }

    PortType type() const {
        return is_a(LV2_CORE__ControlPort) ? PortType::control
               : is_a(LV2_CORE__AudioPort) ? PortType::audio
               : is_a(LV2_CORE__CVPort)    ? PortType::cv
               : is_a(LV2_ATOM__AtomPort)  ? PortType::atom
                                           : PortType::unknown;
    }

    std::string unit() const {
        const Node unit = get(LV2_UNITS__unit);
        // Their specification comes with LV2's headers, which a musician may not have.
        static const std::map<std::string, std::string> usual{{LV2_UNITS__cent, "ct"},
                                                              {LV2_UNITS__db, "dB"},
                                                              {LV2_UNITS__frame, "frames"},
                                                              {LV2_UNITS__hz, "Hz"},
                                                              {LV2_UNITS__midiNote, "note"},
                                                              {LV2_UNITS__ms, "ms"},
                                                              {LV2_UNITS__pc, "%"},
                                                              {LV2_UNITS__s, "s"},
                                                              {LV2_UNITS__semitone12TET, "semi"}};
        if (const auto found = usual.find(text_of(unit.get())); found != usual.end()) {
            return found->second;
        }
        return unit ? first_text(catalogue.objects(unit.get(), LV2_UNITS__symbol)) : "";
    }

    bool side_chain() const {
        const Node group = get(LV2_PORT_GROUPS__group);
        return has(LV2_CORE_PREFIX "isSideChain") ||
               (group &&
                !each(catalogue.objects(group.get(), LV2_PORT_GROUPS__sideChainOf)).empty());
    }

    std::vector<ScalePoint> scale_points() const {
        std::vector<ScalePoint> all;
        if (LilvScalePoints* points = lilv_port_get_scale_points(plugin, port)) {
            LILV_FOREACH(scale_points, i, points) {
                const LilvScalePoint* point = lilv_scale_points_get(points, i);
                all.push_back({text_of(lilv_scale_point_get_label(point)),
                               lilv_node_as_float(lilv_scale_point_get_value(point))});
            }
            lilv_scale_points_free(points);
        }
        std::ranges::sort(all, {}, &ScalePoint::value);
        return all;
    }

    Port read() const {
        const float minimum = number(LV2_CORE__minimum, -INFINITY);
        const float maximum = number(LV2_CORE__maximum, INFINITY);
        return {
            .index = lilv_port_get_index(plugin, port),
            .symbol = text_of(lilv_port_get_symbol(plugin, port)),
            .name = text_of(get(LV2_CORE__name).get()),
            .unit = unit(),
            .designation = text_of(get(LV2_CORE__designation).get()),
            .type = type(),
            .input = is_a(LV2_CORE__InputPort),
            .minimum = minimum,
            .maximum = maximum,
            .default_value = number(LV2_CORE__default, std::min(std::max(0.0F, minimum), maximum)),
            .scale_points = scale_points(),
            .toggled = has(LV2_CORE__toggled),
            .integer = has(LV2_CORE__integer),
            .enumeration = has(LV2_CORE__enumeration),
            .logarithmic = has(LV2_PORT_PROPS__logarithmic),
            .not_automatable = has(LV2_PORT_PROPS__notAutomatic),
            .range_times_rate = has(LV2_CORE__sampleRate),
            .side_chain = side_chain(),
            .optional = has(LV2_CORE__connectionOptional),
            .takes_midi = supports(LV2_MIDI__MidiEvent),
            .takes_position = supports(LV2_TIME__Position),
            .takes_patch = supports(LV2_PATCH__Message),
            .minimum_bytes = static_cast<uint32_t>(number(LV2_RESIZE_PORT__minimumSize, 0)),
        };
    }
};

std::string writable_path(const Catalogue& catalogue, const LilvPlugin* plugin) {
    const Nodes writable = catalogue.objects(lilv_plugin_get_uri(plugin), LV2_PATCH__writable);
    std::string chosen;
    for (const LilvNode* parameter : each(writable)) {
        std::string uri = text_of(parameter);
        if (uri == heddle_file) {
            return uri;
        }
        const bool is_path =
            first_text(catalogue.objects(parameter, LILV_NS_RDFS "range")) == LV2_ATOM__Path;
        if (is_path && (chosen.empty() || uri < chosen)) {
            chosen = uri;
        }
    }
    return chosen;
}

std::string second_path(const Catalogue& catalogue, const LilvPlugin* plugin) {
    const Nodes writable = catalogue.objects(lilv_plugin_get_uri(plugin), LV2_PATCH__writable);
    for (const LilvNode* parameter : each(writable)) {
        if (text_of(parameter) == heddle_second_file) {
            return heddle_second_file;
        }
    }
    return "";
}

std::string bundle_folder(const LilvPlugin* plugin) {
    const std::unique_ptr<char, FreeWith<lilv_free>> path(
        lilv_node_get_path(lilv_plugin_get_bundle_uri(plugin), nullptr));
    return path ? path.get() : "";
}

}  // namespace

Plugin::Plugin(Catalogue& owner, const LilvPluginImpl* described)
    : uri(text_of(lilv_plugin_get_uri(described))),
      name(text_of(Node(lilv_plugin_get_name(described)).get())),
      bundle(bundle_folder(described)),
      file_parameter(writable_path(owner, described)),
      second_file_parameter(second_path(owner, described)),
      catalogue_(owner),
      lilv_(described) {
    if (!lilv_plugin_verify(lilv_)) {
        throw Error("the description of " + uri + " in " + bundle + " is damaged");
    }
    for (uint32_t i = 0; i < lilv_plugin_get_num_ports(lilv_); ++i) {
        const PortReader reader{catalogue_, lilv_, lilv_plugin_get_port_by_index(lilv_, i)};
        const Port& added = ports.emplace_back(reader.read());
        if (added.type == PortType::audio && added.input) {
            (added.side_chain ? side_chain_inputs : audio_inputs).push_back(i);
        } else if (added.type == PortType::audio && !added.side_chain) {
            audio_outputs.push_back(i);
        } else if (added.type == PortType::control && !added.input &&
                   (reader.has(LV2_CORE__reportsLatency) ||
                    added.designation == LV2_CORE__latency)) {
            latency_port = i;
        }
    }
    const Nodes required(lilv_plugin_get_required_features(lilv_));
    for (const LilvNode* feature : each(required)) {
        required_features.push_back(text_of(feature));
    }
    loads_default_state =
        lilv_plugin_has_feature(lilv_, catalogue_.uri(LV2_STATE__loadDefaultState).get());
    restores_in_worker =
        lilv_plugin_has_feature(lilv_, catalogue_.uri(LV2_STATE__threadSafeRestore).get());
}

const Port* Plugin::find_port(std::string_view symbol) const {
    const auto found = std::ranges::find(ports, symbol, &Port::symbol);
    return found == ports.end() ? nullptr : &*found;
}

const Port& Plugin::port(std::string_view symbol) const {
    if (const Port* found = find_port(symbol)) {
        return *found;
    }
    throw Error(name + " has no port '" + std::string(symbol) + "'");
}

const std::vector<Preset>& Plugin::presets() const {
    const std::scoped_lock lock(catalogue_.mutex);
    if (!presets_) {
        presets_.emplace();
        const Nodes related(
            lilv_plugin_get_related(lilv_, catalogue_.uri(LV2_PRESETS__Preset).get()));
        for (const LilvNode* node : each(related)) {
            lilv_world_load_resource(catalogue_.world.get(), node);
            const std::string label = first_text(catalogue_.objects(node, LILV_NS_RDFS "label"));
            presets_->push_back({label.empty() ? text_of(node) : label, text_of(node)});
        }
        std::ranges::sort(*presets_, {}, &Preset::label);
    }
    return *presets_;
}

const Preset* Plugin::find_preset(std::string_view label_or_uri) const {
    const std::string wanted(label_or_uri);
    const Preset* in_other_case = nullptr;
    for (const Preset& candidate : presets()) {
        if (candidate.uri == wanted || candidate.label == wanted) {
            return &candidate;
        }
        if (strcasecmp(candidate.label.c_str(), wanted.c_str()) == 0) {
            in_other_case = &candidate;
        }
    }
    return in_other_case;
}

const Preset& Plugin::preset(std::string_view label_or_uri) const {
    const Preset* found = find_preset(label_or_uri);
    if (!found) {
        throw Error("there is no preset '" + std::string(label_or_uri) + "'; 'heddle info " + uri +
                    "' lists them");
    }
    return *found;
}

}  // namespace heddle::host
