// The lilv side of a World. Only the library's own sources include this.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <lilv/lilv.h>

#include "tools/host/urid_map.hpp"

namespace heddle::host {

template <auto Free>
struct FreeWith {
    void operator()(auto* pointer) const { Free(pointer); }
};

using Node = std::unique_ptr<LilvNode, FreeWith<lilv_node_free>>;
using Nodes = std::unique_ptr<LilvNodes, FreeWith<lilv_nodes_free>>;
using State = std::unique_ptr<LilvState, FreeWith<lilv_state_free>>;

struct Catalogue {
    std::unique_ptr<LilvWorld, FreeWith<lilv_world_free>> world{lilv_world_new()};
    std::recursive_mutex mutex;  // lilv is not thread-safe, down to making and freeing a node
    UridMap urids;
    std::map<std::string, State> states;  // presets and default states, by URI

    Node uri(const char* text) const { return Node(lilv_new_uri(world.get(), text)); }

    Nodes objects(const LilvNode* subject, const char* predicate) const {
        return Nodes(lilv_world_find_nodes(world.get(), subject, uri(predicate).get(), nullptr));
    }

    // The state that the data gives for a preset or plugin, or null.
    const LilvState* state(const std::string& subject) {
        const std::scoped_lock lock(mutex);
        State& kept = states[subject];
        if (!kept) {
            kept.reset(lilv_state_new_from_world(world.get(), &urids.map_feature,
                                                 uri(subject.c_str()).get()));
        }
        return kept.get();
    }
};

inline std::string text_of(const LilvNode* node) { return node ? lilv_node_as_string(node) : ""; }

inline std::vector<const LilvNode*> each(const Nodes& nodes) {
    std::vector<const LilvNode*> all;
    if (nodes) {
        LILV_FOREACH(nodes, i, nodes.get()) { all.push_back(lilv_nodes_get(nodes.get(), i)); }
    }
    return all;
}

inline std::string first_text(const Nodes& nodes) {
    const auto all = each(nodes);
    return all.empty() ? "" : text_of(all.front());
}

}  // namespace heddle::host
