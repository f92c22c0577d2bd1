#include <print>
#include <random>

#include "tests/scenarios/stage.hpp"
#include "tests/support/scene.hpp"

namespace heddle::test {

// SECONDS RESPONSES. 1,024 mixed instances under random automation, of which one is replaced every
// 50 periods. Two runs must print the same hashes.
void soak(const Words& words) {
    const std::vector<std::string> names = plugin_names();
    std::map<std::string, std::vector<const host::Port*>> controls;
    std::mt19937 random(1);
    struct Member {
        std::unique_ptr<Track> track;
        std::string name;
    };
    const auto recruit = [&] {
        const std::string& name = names[random() % names.size()];
        controls.try_emplace(name, automatable_controls(name));
        const std::filesystem::path file =
            takes_audio_file(name) ? response_path(words.at(1), random() % 8) : "";
        return Member{std::make_unique<Track>(name, random(), file), name};
    };
    std::vector<Member> members(1024);
    std::ranges::generate(members, recruit);

    std::size_t hash = 0;
    const Clock::time_point start = Clock::now();
    for (int period = 1; seconds_since(start) < std::stod(words.at(0)); ++period) {
        for (int change = 0; change < 16; ++change) {
            const Member& member = members[random() % members.size()];
            const host::Port& port =
                *controls[member.name][random() % controls[member.name].size()];
            member.track->instance.set(
                port.index, std::uniform_real_distribution(port.minimum, port.maximum)(random));
        }
        if (period % 50 == 0) {
            Member added = recruit();
            members[random() % members.size()] = std::move(added);
        }
        for (const Member& member : members) {
            member.track->run();
            for (const Channel& channel : member.track->output) {
                hash = hash * 31 +
                       std::hash<std::string_view>()({reinterpret_cast<const char*>(channel.data()),
                                                      std::span(channel).size_bytes()});
            }
        }
        if (period % 5000 == 0) {
            std::println("period {} hash {:016x} host {:.0f} MiB, GPU {:.0f} MiB", period, hash,
                         resident_mebibytes(), members[0].track->instance.get("gpu_memory"));
        }
    }
}

}  // namespace heddle::test
