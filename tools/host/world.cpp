#include "tools/host/world.hpp"

#include <filesystem>
#include <regex>
#include <sstream>

#include "tools/host/catalogue.hpp"

namespace heddle::host {
namespace {

const LilvPlugin* by_uri(const Catalogue& catalogue, const std::string& uri) {
    return lilv_plugins_get_by_uri(lilv_world_get_all_plugins(catalogue.world.get()),
                                   catalogue.uri(uri.c_str()).get());
}

bool ends_with_part(std::string_view uri, std::string_view name) {
    return !name.empty() && uri.size() > name.size() && uri.ends_with(name) &&
           std::string_view("/#:").contains(uri[uri.size() - name.size() - 1]);
}

// As in lilv, ~ and $NAME stand for their values, if they have any.
std::string expanded(const std::string& search_path) {
    static const std::regex reference(R"(~(?=[/:]|$)|\$([A-Z0-9_]+))");
    std::string done;
    std::string rest = search_path;
    for (std::smatch match; std::regex_search(rest, match, reference); rest = match.suffix()) {
        const char* value = std::getenv(match[1].matched ? match.str(1).c_str() : "HOME");
        done += match.prefix().str() + (value != nullptr ? value : match.str());
    }
    return done + rest;
}

// lilv crashes on a relative folder.
std::string absolute_folders(const std::string& search_path) {
    std::string all;
    for (const std::string& folder : folders_in(search_path)) {
        all += std::filesystem::absolute(folder).string() + ':';
    }
    return all;
}

}  // namespace

std::vector<std::string> folders_in(const std::string& search_path) {
    std::istringstream text(expanded(search_path));
    std::vector<std::string> folders;
    for (std::string folder; std::getline(text, folder, ':');) {
        if (!folder.empty()) {
            folders.push_back(folder);
        }
    }
    return folders;
}

World::World() : catalogue_(std::make_unique<Catalogue>()) {
    if (const char* search_path = std::getenv("LV2_PATH")) {
        LilvWorld* world = catalogue_->world.get();
        const Node folders(lilv_new_string(world, absolute_folders(search_path).c_str()));
        lilv_world_set_option(world, LILV_OPTION_LV2_PATH, folders.get());
    }
    lilv_world_load_all(catalogue_->world.get());
}

World::World(const std::vector<std::string>& bundle_folders)
    : catalogue_(std::make_unique<Catalogue>()) {
    LilvWorld* world = catalogue_->world.get();
    for (const std::string& folder : bundle_folders) {
        const auto path = std::filesystem::absolute(folder) / "";
        if (!std::filesystem::exists(path / "manifest.ttl")) {
            throw Error(folder + " is not an LV2 bundle: it has no manifest.ttl");
        }
        lilv_world_load_bundle(world, Node(lilv_new_file_uri(world, nullptr, path.c_str())).get());
    }
}

World::~World() = default;

std::vector<std::string> World::uris() const {
    const std::scoped_lock lock(catalogue_->mutex);
    const LilvPlugins* plugins = lilv_world_get_all_plugins(catalogue_->world.get());
    std::vector<std::string> all;
    LILV_FOREACH(plugins, i, plugins) {
        all.push_back(text_of(lilv_plugin_get_uri(lilv_plugins_get(plugins, i))));
    }
    return all;
}

std::string World::name_of(const std::string& uri) const {
    const std::scoped_lock lock(catalogue_->mutex);
    const LilvPlugin* plugin = by_uri(*catalogue_, uri);
    return plugin ? text_of(Node(lilv_plugin_get_name(plugin)).get()) : "";
}

std::vector<std::string> World::matches(std::string_view name) const {
    const std::string ours = std::string(heddle_prefix).append(name);
    std::vector<std::string> found;
    for (const std::string& uri : uris()) {
        if (uri == name || uri == ours) {
            return {uri};
        }
        // Without our bundle, a bare "reverb" must not quietly become somebody else's.
        if (name.find_first_of("/#") != std::string::npos && ends_with_part(uri, name)) {
            found.push_back(uri);
        }
    }
    return found;
}

bool World::has(std::string_view name) const { return !matches(name).empty(); }

const Plugin& World::find(std::string_view name) {
    const std::scoped_lock lock(catalogue_->mutex);
    const auto found = matches(name);
    if (found.empty()) {
        throw Error("no plugin '" + std::string(name) + "' is installed");
    }
    if (found.size() > 1) {
        throw Error("'" + std::string(name) + "' could be " + found[0] + " or " + found[1]);
    }
    return plugins_.try_emplace(found[0], *catalogue_, by_uri(*catalogue_, found[0])).first->second;
}

uint32_t World::map(std::string_view uri) { return catalogue_->urids.map(uri); }

std::string World::unmap(uint32_t urid) {
    const char* uri = catalogue_->urids.unmap(urid);
    return uri ? uri : "";
}

}  // namespace heddle::host
