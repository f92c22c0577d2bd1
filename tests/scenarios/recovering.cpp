// How soon all is well again after a new buffer size or bad input.
#include <cfloat>
#include <limits>
#include <print>
#include <thread>

#include "tests/scenarios/stage.hpp"
#include "tests/support/scene.hpp"

namespace heddle::test {
namespace {

constexpr std::size_t window = 480;  // 10 ms
constexpr std::size_t windows = 400;

// A steady sound, through a plugin of which `spoil` may disturb one window.
Audio after_one_window(const std::string& name, const std::function<void(Rig&, Audio&)>& spoil) {
    Rig rig(name);
    if (rig.instance.plugin().audio_inputs.empty()) {
        rig.instance.send_midi(0, {0x90, 60, 100});
    }
    rig.run(noise(4, 20 * window, 1));
    Audio bad = noise(4, window, 2);
    spoil(rig, bad);
    rig.run(bad);
    for (const host::Port* port : automatable_controls(name)) {
        rig.instance.set(port->index, port->default_value);
    }
    return rig.render(noise(4, windows * window, 3));
}

std::string time_to_recover(const Audio& spoilt, const Audio& clean) {
    const auto level = [](const Audio& audio, std::size_t index) {
        return std::max(to_db(rms(slice(audio, index * window, window)[0])), -60.0);
    };
    std::size_t count = windows;
    while (count > 0 && std::abs(level(spoilt, count - 1) - level(clean, count - 1)) < 1) {
        --count;
    }
    return count == windows ? "over 4 s" : std::format("{} ms", 10 * count);
}

double processor_seconds(const std::string& name, float input_peak) {
    Rig rig(name);
    const Audio input = noise(4, windows * window, 1, input_peak);
    // The least of several, since the first runs pay for touching their memory.
    std::clock_t least = std::numeric_limits<std::clock_t>::max();
    for (int run = 0; run < 9; ++run) {
        const std::clock_t start = std::clock();
        rig.run(input);
        least = std::min(least, std::clock() - start);
    }
    return static_cast<double>(least) / CLOCKS_PER_SEC;
}

}  // namespace

// The time until the level is back within 1 dB for good, after 10 ms of a bad value.
void bad_input(const Words& /*words*/) {
    for (const std::string& name : plugin_names()) {
        const Audio clean = after_one_window(name, [](Rig&, Audio&) {});
        const auto in_audio = [&](float value) {
            const auto spoil = [&](Rig&, Audio& audio) { audio.assign(4, Channel(window, value)); };
            return time_to_recover(after_one_window(name, spoil), clean);
        };
        const auto in_controls = [&](float value) {
            const auto spoil = [&](Rig& rig, Audio&) {
                for (const host::Port* port : automatable_controls(name)) {
                    rig.instance.set(port->index, value);
                }
            };
            return time_to_recover(after_one_window(name, spoil), clean);
        };
        std::print("{}:", name);
        for (const float value : {NAN, INFINITY, 1e30F}) {
            std::print(" {} in the audio {}, in all controls {};", value, in_audio(value),
                       in_controls(value));
        }
        std::println(" denormals cost {:.2f} times as much as sound",
                     processor_seconds(name, FLT_MIN / 2) / processor_seconds(name, 0.25F));
    }
}

// COUNT PERIOD...: that many strips at 48 kHz go from each period to the next, with notice.
void resize(const Words& words) {
    constexpr double rate = 48000;
    std::list<Rig> rigs;
    while (rigs.size() < std::stoul(words.at(0))) {
        rigs.emplace_back("strip", Values{},
                          host::Options{.period = static_cast<uint32_t>(std::stoi(words.at(1)))});
    }
    const host::Instance& last = rigs.back().instance;
    std::ranges::for_each(rigs, [](Rig& rig) { rig.run(noise(2, 1)); });
    Clock::time_point due = Clock::now();
    for (const std::string& word : std::span(words).subspan(2)) {
        const uint32_t period = std::stoi(word);
        const Audio block = noise(2, period);
        const auto play = [&] {
            std::this_thread::sleep_until(due);
            const std::chrono::nanoseconds length(std::lround(1e9 * period / rate));
            due = std::max(due + length, Clock::now());
            for (Rig& rig : rigs) {
                rig.next_block = [&] { return period; };
                rig.run(block);
            }
        };
        const uint32_t old_latency = last.latency();
        std::thread([&] {
            for (Rig& rig : rigs) {
                rig.instance.set_period(period);
            }
        }).join();
        const auto lags = [&](const Rig& rig) { return rig.instance.latency() == old_latency; };
        const Clock::time_point start = Clock::now();
        while (seconds_since(start) < 10 && std::ranges::any_of(rigs, lags)) {
            play();
        }
        const double taken = seconds_since(start);
        const float launches = last.get("launches");
        constexpr int counted = 40;
        for (int count = 0; count < counted; ++count) {
            play();
        }
        std::println("at {}: a latency of {} after {:.0f} ms, and then {:.2f} launches a period",
                     period, last.latency(), 1e3 * taken,
                     (last.get("launches") - launches) / counted);
    }
}

}  // namespace heddle::test
