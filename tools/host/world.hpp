#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/host/error.hpp"
#include "tools/host/plugin.hpp"

namespace heddle::host {

inline constexpr std::string_view heddle_prefix = "urn:heddle:";

// Splits a list such as LV2_PATH, expands ~ and $NAME, and leaves out what is empty.
std::vector<std::string> folders_in(const std::string& search_path);

// The installed plugins. It must outlive their instances. Any thread may call it.
class World {
public:
    World();  // everything on LV2_PATH, or in the default folders
    explicit World(const std::vector<std::string>& bundle_folders);
    ~World();

    // Takes a URI, one of our short names ("strip"), or the last two or more parts of only one
    // URI ("fil4#stereo", "mda/Delay").
    const Plugin& find(std::string_view name);
    bool has(std::string_view name) const;
    std::vector<std::string> uris() const;
    std::string name_of(const std::string& uri) const;  // cheaper than find(uri).name

    uint32_t map(std::string_view uri);
    std::string unmap(uint32_t urid);

private:
    std::vector<std::string> matches(std::string_view name) const;

    std::unique_ptr<Catalogue> catalogue_;
    std::map<std::string, Plugin> plugins_;
};

}  // namespace heddle::host
