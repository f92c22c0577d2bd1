#include "tools/command/serve/chains_file.hpp"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t most_chains = 1024;
constexpr size_t longest_name = 100;

Json parse(const std::string& path) {
    std::ifstream file(path);
    file.peek();  // a folder opens, and fails only when it is read
    if (!file) {
        fail("{}", std::strerror(errno));
    }
    std::set<std::string> names;
    const auto refuse_twins = [&](int depth, Json::parse_event_t event, const Json& item) {
        if (depth == 1 && event == Json::parse_event_t::key &&
            !names.insert(item.get<std::string>()).second) {
            fail("two chains are named {}", item.dump());
        }
        if (names.size() > most_chains) {
            fail("it has more than {} chains", most_chains);
        }
        return true;
    };
    constexpr bool throws = true;
    constexpr bool allows_comments = true;
    return Json::parse(file, refuse_twins, throws, allows_comments);
}

NamedChain chain_from(host::World& world, const std::string& name, const Json& words) {
    if (name.empty() || name.size() > longest_name || name.contains(':')) {
        fail("the name '{}' must have 1 to {} bytes and no colon", name, longest_name);
    }
    if (words.empty() || words.is_object() || !std::ranges::all_of(words, &Json::is_string)) {
        fail(R"('{}' must be a list of plugins, such as ["strip", "reverb:mix=20"])", name);
    }
    NamedChain named{name, {}};
    for (const Json& word : words) {
        try {
            named.chain.push_back(parse_stage(world, trimmed(word.get<std::string>())));
        } catch (const std::runtime_error& error) {
            fail("in the chain '{}': {}", name, error.what());
        }
    }
    return named;
}

}  // namespace

std::vector<NamedChain> read_chains(host::World& world, const std::string& path) try {
    const Json file = parse(path);
    if (!file.is_object() || file.empty()) {
        fail(R"(it must name some chains, as in {{"vocal": ["strip-mono", "reverb"]}})");
    }
    std::filesystem::current_path(std::filesystem::absolute(path).parent_path());
    std::vector<NamedChain> chains;
    for (const auto& item : file.items()) {
        chains.push_back(chain_from(world, item.key(), item.value()));
    }
    return chains;
} catch (const Json::parse_error& error) {
    const std::string_view cause = error.what();  // which begins with the library's [code]
    fail("{}: {}", path, cause.substr(cause.find(' ') + 1));
} catch (const std::exception& error) {
    fail("{}: {}", path, error.what());
}

}  // namespace heddle::command
