#include <print>

#include "tests/scenarios/stage.hpp"

namespace heddle::test {

// RESPONSES. Other plugins fill 85% of the period, and one of ours comes after them.
void busy(const Words& words) {
    std::list<Track> tracks = small_project(words.at(0));
    Track& last = tracks.emplace_back("strip", 0);
    const auto cycle = [&](Clock::time_point start) {
        std::for_each(tracks.begin(), std::prev(tracks.end()), std::mem_fn(&Track::run));
        start = Clock::now();
        while (seconds_since(start) < 0.85 * reference_period / reference_rate) {
        }
        last.run();
    };
    perform("busy", tracks, cycle, for_seconds(3));
}

// One instance stays sounding, or nothing would be launched at all.
void silent(const Words& /*words*/) {
    for (const char* name : {"strip", "bank", "reverb"}) {
        std::list<Track> tracks;
        tracks.emplace_back("graphic-eq", 0);
        const auto cycle = [&](Clock::time_point) { std::ranges::for_each(tracks, &Track::run); };
        perform("one graphic EQ", tracks, cycle, for_seconds(0.2));
        while (tracks.size() <= 512) {
            std::ranges::fill(tracks.emplace_back(name, 0).input[0], 0.0F);
            std::ranges::fill(tracks.back().input[1], 0.0F);
        }
        perform(std::format("and 512 silent of {}", name), tracks, cycle, for_seconds(0.5));
        for (Track& track : tracks) {
            std::ranges::copy(tracks.front().input[0], track.input[0].begin());
        }
        perform(std::format("and 512 sounding of {}", name), tracks, cycle, for_seconds(0.5));
    }
}

// RESPONSES. One instance, fed as fast as it goes.
void export_speed(const Words& words) {
    for (const std::string name : {"strip", "reverb", "bank", "convolver"}) {
        for (const uint32_t period : {128, 1024}) {
            Track track(name, 1, name == "convolver" ? response_path(words.at(0), 0) : "", period);
            constexpr double seconds = 2;
            const Clock::time_point start = Clock::now();
            for (std::size_t frames = 0; frames < frames_in(seconds, reference_rate);
                 frames += period) {
                track.run();
            }
            std::println("{} in blocks of {}: {:.0f} times real time", name, period,
                         seconds / seconds_since(start));
        }
    }
}

}  // namespace heddle::test
