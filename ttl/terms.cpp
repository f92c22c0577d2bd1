#include <format>
#include <regex>

#include "common/files/text.hpp"
#include "ttl/turtle.hpp"

namespace heddle::ttl {

std::string_view prefixes() {
    return R"(@prefix atom: <http://lv2plug.in/ns/ext/atom#> .
@prefix bufsz: <http://lv2plug.in/ns/ext/buf-size#> .
@prefix doap: <http://usefulinc.com/ns/doap#> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix log: <http://lv2plug.in/ns/ext/log#> .
@prefix lv2: <http://lv2plug.in/ns/lv2core#> .
@prefix midi: <http://lv2plug.in/ns/ext/midi#> .
@prefix opts: <http://lv2plug.in/ns/ext/options#> .
@prefix patch: <http://lv2plug.in/ns/ext/patch#> .
@prefix pg: <http://lv2plug.in/ns/ext/port-groups#> .
@prefix pprops: <http://lv2plug.in/ns/ext/port-props#> .
@prefix pset: <http://lv2plug.in/ns/ext/presets#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix rsz: <http://lv2plug.in/ns/ext/resize-port#> .
@prefix state: <http://lv2plug.in/ns/ext/state#> .
@prefix time: <http://lv2plug.in/ns/ext/time#> .
@prefix units: <http://lv2plug.in/ns/extensions/units#> .
@prefix urid: <http://lv2plug.in/ns/ext/urid#> .
@prefix work: <http://lv2plug.in/ns/ext/worker#> .
)";
}

std::string literal(std::string_view text) { return std::format("{:?}", text); }

// {:#} would write "1.", which ends a statement in Turtle.
std::string number(float value) {
    const std::string text = decimal(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string identifier(std::string_view name) {
    static const std::regex others("[^a-z0-9]+");
    return std::regex_replace(lower_case(name), others, "_");
}

std::string preset_uri(const Description& plugin, const Preset& preset) {
    return uri_of(plugin.slug) + "#preset_" + identifier(preset.name);
}

UnitNames names_of(Unit unit) {
    switch (unit) {
        case Unit::db:
            return {"units:db", "dB"};
        case Unit::hz:
            return {"units:hz", "Hz"};
        case Unit::ms:
            return {"units:ms", "ms"};
        case Unit::seconds:
            return {"units:s", "s"};
        case Unit::percent:
            return {"units:pc", "%"};
        case Unit::cents:
            return {"units:cent", "cents"};
        case Unit::semitones:
            return {"units:semitone12TET", "semitones"};
        case Unit::midi_note:
            return {"units:midiNote", "MIDI note"};
        case Unit::ratio:
            return {
                R"([ a units:Unit ; rdfs:label "ratio" ; units:symbol ":1" ; units:render "%.1f:1" ])",
                ": 1"};
        case Unit::none:
            break;
    }
    return {};
}

}  // namespace heddle::ttl
