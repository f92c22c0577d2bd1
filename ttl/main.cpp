// Writes the bundle's Turtle, or the manual's reference pages, into a folder.

#include <filesystem>
#include <fstream>
#include <print>

#include "common/all_descriptions.hpp"
#include "common/all_presets.hpp"
#include "ttl/turtle.hpp"

int main(int count, char** arguments) try {
    using namespace heddle;
    const std::string_view what = count == 3 ? arguments[1] : "";
    if (what != "bundle" && what != "reference") {
        throw std::invalid_argument("usage: generate bundle|reference FOLDER");
    }
    const std::filesystem::path folder = arguments[2];
    std::filesystem::create_directories(folder);
    const auto write = [&](const std::string& name, const std::string& text) {
        std::ofstream file(folder / name);
        if (!(file << text).flush()) {
            throw std::system_error(errno, std::generic_category(), folder / name);
        }
    };

#define HEDDLE_ENTRY(name) {name::description, name::presets()},
    const std::vector<ttl::Entry> entries{HEDDLE_PLUGINS(HEDDLE_ENTRY)};
    for (const ttl::Entry& entry : entries) {
        const std::string slug(entry.plugin.slug);
        if (what == "bundle") {
            write(slug + ".ttl", ttl::plugin_data(entry.plugin));
            write(slug + "-presets.ttl", ttl::preset_data(entry));
        } else {
            write(slug + ".md", ttl::reference_page(entry));
        }
    }
    if (what == "bundle") {
        write("manifest.ttl", ttl::manifest(entries));
    }
    return 0;
} catch (const std::exception& error) {
    std::println(stderr, "{}", error.what());
    return 1;
}
