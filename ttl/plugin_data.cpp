#include <format>
#include <ranges>
#include <set>
#include <utility>

#include "ttl/turtle.hpp"

namespace heddle::ttl {
namespace {

using std::format;
using namespace std::string_view_literals;
using Lines = std::vector<std::string>;

std::string subject(const std::string& uri, const Lines& lines) {
    return format("\n<{}>\n    {:s} .\n", uri, std::views::join_with(lines, " ;\n    "sv));
}

std::string group_uri(const Description& plugin, std::string_view name) {
    return uri_of(plugin.slug) + "#group_" + identifier(name);
}

Lines named(std::string_view types, std::string_view symbol, std::string_view name) {
    return {format("a {}", types), "lv2:symbol " + literal(symbol), "lv2:name " + literal(name)};
}

struct Bus {
    Role role;
    std::string_view symbol, name;
    int Description::* channels;
};

constexpr Bus buses[] = {{Role::input, "in", "In", &Description::inputs},
                         {Role::output, "out", "Out", &Description::outputs},
                         {Role::key, "key", "Key", &Description::keys}};

std::string bus_uri(const Description& plugin, const Bus& bus) {
    return format("{}#bus_{}", uri_of(plugin.slug), bus.symbol);
}

Lines audio_port(const Description& plugin, Port port) {
    const Bus& bus = *std::ranges::find(buses, port.role, &Bus::role);
    const bool mono = plugin.*bus.channels == 1;
    const std::string_view side = mono ? "center" : port.number == 0 ? "left" : "right";
    Lines lines = named(port.role == Role::output ? "lv2:OutputPort, lv2:AudioPort"
                                                  : "lv2:InputPort, lv2:AudioPort",
                        mono ? std::string(bus.symbol) : format("{}_{}", bus.symbol, side),
                        mono ? std::string(bus.name) : format("{} {}", bus.name, side));
    lines.push_back(format("pg:group <{}>", bus_uri(plugin, bus)));
    lines.push_back(format("lv2:designation pg:{}", side));
    if (port.role == Role::key) {
        lines.emplace_back("lv2:portProperty lv2:isSideChain, lv2:connectionOptional");
    }
    return lines;
}

Lines atom_port(const Description& plugin, bool input) {
    Lines lines = input ? named("lv2:InputPort, atom:AtomPort", "events", "Events")
                        : named("lv2:OutputPort, atom:AtomPort", "replies", "Replies");
    lines.insert(lines.end(), {"atom:bufferType atom:Sequence", "lv2:designation lv2:control",
                               "lv2:portProperty lv2:connectionOptional"});
    if (input && plugin.takes_midi) {
        lines.emplace_back("atom:supports midi:MidiEvent");
    }
    if (input && plugin.follows_tempo) {
        lines.emplace_back("atom:supports time:Position");
    }
    if (!plugin.files.empty()) {
        lines.emplace_back("atom:supports patch:Message");
    }
    lines.emplace_back("atom:supports atom:Object");
    lines.push_back(format("rsz:minimumSize {}", event_port_bytes(plugin)));
    return lines;
}

bool is_report(const Parameter& control, std::initializer_list<Report> among) {
    return std::ranges::any_of(
        among, [&](Report report) { return &control == &reports[std::to_underlying(report)]; });
}

Lines control_port(const Description& plugin, const Parameter& control, bool input) {
    Lines lines =
        named(input ? "lv2:InputPort, lv2:ControlPort" : "lv2:OutputPort, lv2:ControlPort",
              control.symbol, control.name);
    const auto add_if = [&](bool wanted, const std::string& line) {
        if (wanted) {
            lines.push_back(line);
        }
    };
    add_if(!control.help.empty(), "rdfs:comment " + literal(control.help));
    add_if(input, "lv2:default " + number(control.initial));
    lines.push_back(format("lv2:minimum {} ; lv2:maximum {}", number(control.minimum),
                           number(control.maximum)));
    add_if(control.unit != Unit::none, format("units:unit {}", names_of(control.unit).turtle));
    add_if(input && !control.group.empty(),
           format("pg:group <{}>", group_uri(plugin, control.group)));
    add_if(control.scale == Scale::logarithmic, "lv2:portProperty pprops:logarithmic");
    add_if(control.scale == Scale::toggle, "lv2:portProperty lv2:toggled, lv2:integer");
    add_if(control.scale == Scale::integer, "lv2:portProperty lv2:integer");
    add_if(control.scale == Scale::choice, "lv2:portProperty lv2:integer, lv2:enumeration");
    add_if(control.changes_latency || control.reloads_file, "lv2:portProperty pprops:notAutomatic");
    add_if(control.changes_latency, "lv2:portProperty pprops:causesArtifacts");
    add_if(control.reloads_file, "lv2:portProperty pprops:expensive");
    for (float value = control.minimum; const std::string_view label : control.labels) {
        lines.push_back(format("lv2:scalePoint [ rdfs:label {} ; rdf:value {} ]", literal(label),
                               number(value++)));
    }
    add_if(&control == &enabled_switch, "lv2:designation lv2:enabled");
    add_if(is_report(control, {Report::latency}),
           "lv2:designation lv2:latency ; lv2:portProperty lv2:reportsLatency ; units:unit "
           "units:frame");
    add_if(is_report(control, {Report::launches, Report::kernel_time, Report::round_trip,
                               Report::gpu_memory}),
           "lv2:portProperty pprops:notOnGUI");
    return lines;
}

Lines port_lines(const Description& plugin, Port port) {
    switch (port.role) {
        case Role::events:
        case Role::replies:
            return atom_port(plugin, port.role == Role::events);
        case Role::enabled:
            return control_port(plugin, enabled_switch, true);
        case Role::live:
            return control_port(plugin, live_switch, true);
        case Role::report:
            return control_port(plugin, reports[port.number], false);
        case Role::parameter:
            return control_port(plugin, plugin.parameters[port.number], true);
        case Role::meter: {
            const Meter& meter = plugin.meters[port.number];
            return control_port(plugin,
                                {meter.symbol,
                                 meter.name,
                                 {},
                                 Scale::linear,
                                 meter.unit,
                                 meter.minimum,
                                 meter.maximum},
                                false);
        }
        default:
            return audio_port(plugin, port);
    }
}

std::string groups(const Description& plugin) {
    std::string text;
    for (const Bus& bus : buses) {
        if (plugin.*bus.channels > 0) {
            Lines lines = named(
                format("pg:{}Group, pg:{}Group", plugin.*bus.channels == 1 ? "Mono" : "Stereo",
                       bus.role == Role::output ? "Output" : "Input"),
                format("bus_{}", bus.symbol), bus.name);
            if (bus.role == Role::key && plugin.inputs > 0) {
                lines.push_back(format("pg:sideChainOf <{}>", bus_uri(plugin, buses[0])));
            }
            text += subject(bus_uri(plugin, bus), lines);
        }
    }
    std::set<std::string_view> headings{enabled_switch.group};
    for (const Parameter& parameter : plugin.parameters) {
        headings.insert(parameter.group);
    }
    headings.erase("");
    for (const std::string_view heading : headings) {
        text += subject(group_uri(plugin, heading),
                        named("pg:InputGroup", "group_" + identifier(heading), heading));
    }
    return text;
}

// Adds the plugin's lines about its files, and returns their parameters' own descriptions.
std::string file_parameters(const Description& plugin, Lines& lines) {
    std::string text;
    const auto add = [&](const char* access, const std::string& uri, std::string_view name,
                         const char* range) {
        lines.push_back(format("patch:{} <{}>", access, uri));
        text += subject(uri, {"a lv2:Parameter", "rdfs:label " + literal(name),
                              format("rdfs:range atom:{}", range)});
    };
    lines.emplace_back(
        "lv2:optionalFeature work:schedule, state:mapPath, state:freePath, "
        "state:threadSafeRestore");
    lines.emplace_back("lv2:extensionData work:interface, state:interface");
    // Plugins share these URIs, and a host merges what they say of them, so the names are neutral.
    for (const FileParameter& file : plugin.files) {
        add("writable", uri_of(file.symbol), &file == plugin.files.data() ? "File" : "Second file",
            "Path");
    }
    add("readable", message_uri, "File message", "String");
    return text;
}

}  // namespace

std::string plugin_data(const Description& plugin) {
    Lines lines{format("a lv2:Plugin, lv2:{}", plugin.lv2_class),
                "doap:name " + literal(plugin.name),
                "rdfs:comment " + literal(plugin.summary),
                "doap:license <https://spdx.org/licenses/ISC>",
                format("lv2:project <{}>", uri_of("project")),
                "lv2:minorVersion 2 ; lv2:microVersion 0",
                "lv2:optionalFeature lv2:hardRTCapable, urid:map, opts:options, log:log",
                "opts:supportedOption bufsz:nominalBlockLength, bufsz:maxBlockLength",
                "lv2:extensionData opts:interface",
                format("pg:mainOutput <{}>", bus_uri(plugin, buses[1]))};
    if (plugin.inputs > 0) {
        lines.push_back(format("pg:mainInput <{}>", bus_uri(plugin, buses[0])));
    }
    const std::string parameters = plugin.files.empty() ? "" : file_parameters(plugin, lines);
    for (int index = 0; const Port port : ports_of(plugin)) {
        lines.push_back(format("lv2:port [\n        {:s} ;\n        lv2:index {}\n    ]",
                               std::views::join_with(port_lines(plugin, port), " ;\n        "sv),
                               index++));
    }
    return std::string(prefixes()) + subject(uri_of(plugin.slug), lines) + groups(plugin) +
           parameters;
}

}  // namespace heddle::ttl
