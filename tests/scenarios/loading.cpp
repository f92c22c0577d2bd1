#include <unistd.h>

#include <atomic>
#include <fstream>
#include <future>
#include <print>
#include <random>
#include <sndfile.hh>

#include "tests/scenarios/stage.hpp"

namespace heddle::test {

double resident_mebibytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize() / (1 << 20);
}

// FOLDER COUNT SECONDS CHANNELS [RATE]: decaying noise, different in each file.
void write_responses(const Words& words) {
    std::filesystem::create_directories(words.at(0));
    const int channels = std::stoi(words.at(3));
    const double rate = words.size() > 4 ? std::stod(words[4]) : reference_rate;
    const auto samples = static_cast<std::size_t>(std::stod(words.at(2)) * rate) * channels;
    std::atomic<int> next = 0;
    const auto write = [&] {
        for (int number = next++; number < std::stoi(words.at(1)); number = next++) {
            std::vector<short> response(samples);
            std::minstd_rand random(number + 1);
            for (std::size_t index = 0; index < samples; ++index) {
                response[index] = static_cast<short>(random()) * std::exp(-4.0F * index / samples);
            }
            SndfileHandle(response_path(words[0], number), SFM_WRITE,
                          SF_FORMAT_WAV | SF_FORMAT_PCM_16, channels, rate)
                .write(response.data(), samples);
        }
    };
    std::vector<std::future<void>> writers(command::usable_cores());
    std::ranges::generate(writers, [&] { return std::async(std::launch::async, write); });
    std::ranges::for_each(writers, &std::future<void>::get);
}

// PLUGIN COUNT. One to a process, since memory that was freed before is quicker to take.
void creation(const Words& words) {
    const std::string& name = words.at(0);
    const int count = std::stoi(words.at(1));
    const Track first(name, 0);
    const double memory = resident_mebibytes();
    const Clock::time_point start = Clock::now();
    std::list<Track> tracks;
    while (std::ssize(tracks) < count) {
        tracks.emplace_back(name, 0);
    }
    std::println("{} x {}: {:.3f} ms and {:.0f} KiB each", count, name,
                 1e3 * seconds_since(start) / count,
                 1024 * (resident_mebibytes() - memory) / count);
}

// RESPONSES: a folder of at least 40.
void loading(const Words& words) {
    std::list<Track> tracks = small_project(words.at(0));
    const auto cycle = [&](Clock::time_point) { std::ranges::for_each(tracks, &Track::run); };
    perform("alone", tracks, cycle, for_seconds(3));
    std::future<std::list<Track>> loader;
    perform("while 32 convolvers load", tracks, cycle, [&] {
        if (!loader.valid()) {
            loader = std::async(std::launch::async, [&] {
                std::list<Track> added;
                for (int number = 8; number < 40; ++number) {
                    added.emplace_back("convolver", number, response_path(words[0], number));
                }
                return added;
            });
        }
        return loader.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    });
}

}  // namespace heddle::test
