// What the scenarios are made of: tracks at the reference load, and a clock to play them by.
#pragma once

#include <format>
#include <list>

#include "tests/support/rig.hpp"
#include "tools/command/timing.hpp"

namespace heddle::test {

using command::Clock;
using Words = std::vector<std::string>;

inline constexpr double reference_rate = 96000;
inline constexpr uint32_t reference_period = 128;

// One instance, with every stage working, on a block of noise of its own.
struct Track {
    Track(const std::string& name, unsigned seed, const std::filesystem::path& file = {},
          uint32_t period = reference_period);
    void run() { instance.run(input[0].size()); }

    host::Instance instance;
    Audio input, output;
};

std::filesystem::path response_path(const std::filesystem::path& folder, int number);

// 64 strips, 8 reverbs, 8 convolvers, 4 banks and 4 synths.
std::list<Track> small_project(const std::filesystem::path& responses);

// Paces `cycle` until `go_on` is false, and prints a line.
void perform(std::string_view label, std::list<Track>& tracks,
             const std::function<void(Clock::time_point)>& cycle,
             const std::function<bool()>& go_on);
std::function<bool()> for_seconds(double seconds);
double seconds_since(Clock::time_point start);
double resident_mebibytes();

// The scenarios. Each takes the words after its name.
void write_responses(const Words& words);
void creation(const Words& words);
void loading(const Words& words);
void busy(const Words& words);
void silent(const Words& words);
void export_speed(const Words& words);
void resize(const Words& words);
void bad_input(const Words& words);
void soak(const Words& words);

}  // namespace heddle::test
