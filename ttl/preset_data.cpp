#include <format>

#include "ttl/turtle.hpp"

namespace heddle::ttl {
namespace {

std::vector<float> values_of(const Description& plugin, const Preset& preset) {
    std::vector<float> values(plugin.parameters.size());
    std::ranges::transform(plugin.parameters, values.begin(), &Parameter::initial);
    for (const auto& [symbol, value] : preset.values) {
        const auto parameter = std::ranges::find(plugin.parameters, symbol, &Parameter::symbol);
        if (parameter == plugin.parameters.end() || legal_value(*parameter, value) != value) {
            throw std::invalid_argument(std::format("the preset '{}' of {} cannot set {} to {}",
                                                    preset.name, plugin.slug, symbol, value));
        }
        values[parameter - plugin.parameters.begin()] = value;
    }
    return values;
}

}  // namespace

std::string preset_data(const Entry& entry) {
    const Description& plugin = entry.plugin;
    std::string text(prefixes());
    if (plugin.drawing_size > 0) {
        text += std::format("\n<{}> a rdf:Property ; rdfs:label \"Drawing\" .\n", drawing_uri);
    }
    for (const Preset& preset : entry.presets) {
        text += std::format("\n<{}> a pset:Preset ;\n    lv2:appliesTo <{}> ;\n    rdfs:label {}",
                            preset_uri(plugin, preset), uri_of(plugin.slug), literal(preset.name));
        for (std::size_t index = 0; const float value : values_of(plugin, preset)) {
            text += std::format(" ;\n    lv2:port [ lv2:symbol {} ; pset:value {} ]",
                                literal(plugin.parameters[index++].symbol), number(value));
        }
        if (plugin.drawing_size > 0) {  // or an earlier drawing would hide the preset's sound
            text += std::format(" ;\n    state:state [ <{}> \"\" ]", drawing_uri);
        }
        text += " .\n";
    }
    return text;
}

}  // namespace heddle::ttl
