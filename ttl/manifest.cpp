#include <format>

#include "ttl/turtle.hpp"

namespace heddle::ttl {

std::string manifest(const std::vector<Entry>& entries) {
    std::string text = std::format(R"({}
<{}> a doap:Project ;
    doap:name "Heddle" ;
    doap:maintainer [ a foaf:Person ; foaf:name "The Heddle project" ] .
)",
                                   prefixes(), uri_of("project"));
    for (const auto& [plugin, presets] : entries) {
        const std::string uri = uri_of(plugin.slug);
        text +=
            std::format("\n<{}> a lv2:Plugin ; lv2:binary <heddle.so> ; rdfs:seeAlso <{}.ttl> .\n",
                        uri, plugin.slug);
        text += HAS_EDITORS ? editor_data(plugin) : "";
        for (const Preset& preset : presets) {
            text += std::format(
                "<{}> a pset:Preset ;\n    lv2:appliesTo <{}> ; rdfs:label {} ; rdfs:seeAlso "
                "<{}-presets.ttl> .\n",
                preset_uri(plugin, preset), uri, literal(preset.name), plugin.slug);
        }
    }
    return text;
}

}  // namespace heddle::ttl
