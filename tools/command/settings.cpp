#include "tools/command/settings.hpp"

#include <cstdio>
#include <fstream>
#include <regex>

#include "tools/command/messages.hpp"
#include "tools/command/render/pending_file.hpp"

namespace heddle::command {

std::filesystem::path settings_path() {
    const char* folder = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    const std::string base =
        folder && *folder == '/' ? folder : std::string(home ? home : "") + "/.config";
    return base + "/heddle/settings.conf";
}

void save_setting(const std::string& name, const std::string& value) {
    // Through a link, since people keep their settings elsewhere.
    const std::filesystem::path path = std::filesystem::weakly_canonical(settings_path());
    const std::regex old("^(\xEF\xBB\xBF)?\\s*" + name + "\\s*=", std::regex::icase);
    std::string text;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        text += std::regex_search(line, old) ? "" : line + "\n";
    }
    if (text.contains('\0')) {
        fail("{} is not UTF-8 text, so it was left as it is", path.string());
    }
    std::filesystem::create_directories(path.parent_path());
    PendingFile replacement(path, true);
    if (dprintf(replacement.descriptor(), "%s%s = %s\n", text.c_str(), name.c_str(),
                value.c_str()) < 0) {
        fail("cannot write {}", path.string());
    }
    replacement.commit();
}

}  // namespace heddle::command
