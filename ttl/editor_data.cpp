#include <format>

#include "ttl/turtle.hpp"

namespace heddle::ttl {

std::string editor_data(const Description& plugin) {
    return std::format(R"(
@prefix ui: <http://lv2plug.in/ns/extensions/ui#> .

<{0}> ui:ui <{1}> .
<{1}> a ui:X11UI ;
    lv2:binary <editors.so> ;
    lv2:requiredFeature urid:map, ui:idleInterface ;
    lv2:optionalFeature ui:parent, ui:touch, ui:requestValue, opts:options, log:log ;
    opts:supportedOption ui:scaleFactor ;
    lv2:extensionData ui:idleInterface ;
    ui:portNotification [ ui:plugin <{0}> ; lv2:symbol "replies" ; ui:protocol atom:eventTransfer ] .
)",
                       uri_of(plugin.slug), editor_uri(plugin));
}

}  // namespace heddle::ttl
