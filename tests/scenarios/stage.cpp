#include "tests/scenarios/stage.hpp"

#include <print>

namespace heddle::test {
namespace {

const std::map<std::string, Values> working{{"strip",
                                             {{"hp_on", 1},
                                              {"lp_on", 1},
                                              {"low_shelf_gain", 2},
                                              {"high_shelf_gain", -2},
                                              {"eq1_gain", 3},
                                              {"eq2_gain", -3},
                                              {"eq3_gain", 2},
                                              {"eq4_gain", -2},
                                              {"gate_on", 1},
                                              {"comp_on", 1},
                                              {"limit_on", 1}}},
                                            {"bank", {{"filters", 4096}}}};

double waits_of(const std::list<Track>& tracks) {
    double waits = 0;
    for (const Track& track : tracks) {
        waits += track.instance.get("late");
    }
    return waits;
}

}  // namespace

Track::Track(const std::string& name, unsigned seed, const std::filesystem::path& file,
             uint32_t period)
    : instance(world().find(name), {.rate = reference_rate, .period = period}),
      input(noise(2, period, seed)),
      output(silence(2, period)) {
    if (working.contains(name)) {
        for (const auto& [symbol, value] : working.at(name)) {
            instance.set(symbol, value);
        }
    }
    for (std::size_t channel = 0; channel < instance.plugin().audio_inputs.size(); ++channel) {
        instance.connect_input(channel, input[channel].data());
    }
    for (std::size_t channel = 0; channel < instance.plugin().audio_outputs.size(); ++channel) {
        instance.connect_output(channel, output[channel].data());
    }
    for (std::uint8_t note = 48; note < 64 && instance.plugin().audio_inputs.empty(); note += 2) {
        instance.send_midi(0, {0x90, note, 100});
    }
    if (!file.empty()) {
        instance.restore_file(file);
    }
}

std::filesystem::path response_path(const std::filesystem::path& folder, int number) {
    return folder / std::format("{:04}.wav", number);
}

std::list<Track> small_project(const std::filesystem::path& responses) {
    std::list<Track> tracks;
    for (const auto& [name, count] :
         {std::pair("strip", 64), {"reverb", 8}, {"convolver", 8}, {"bank", 4}, {"ladder", 4}}) {
        for (int copy = 0; copy < count; ++copy) {
            tracks.emplace_back(
                name, tracks.size(),
                name == std::string("convolver") ? response_path(responses, copy) : "");
        }
    }
    return tracks;
}

double seconds_since(Clock::time_point start) {
    return command::microseconds(Clock::now() - start) / 1e6;
}

std::function<bool()> for_seconds(double seconds) {
    return [periods = seconds * reference_rate / reference_period]() mutable {
        return --periods >= 0;
    };
}

void perform(std::string_view label, std::list<Track>& tracks,
             const std::function<void(Clock::time_point)>& cycle,
             const std::function<bool()>& go_on) {
    const auto period =
        std::chrono::nanoseconds(std::lround(1e9 * reference_period / reference_rate));
    const host::Instance& first = tracks.front().instance;
    Clock::time_point start;
    const auto play = [&] {
        for (start = std::max(start + period, Clock::now()); Clock::now() < start;) {
        }
        cycle(start);
        return 1e6 * seconds_since(start);
    };
    for (auto warming = for_seconds(0.3); warming();) {
        play();
    }
    const double waits = waits_of(tracks);
    const double launches = first.get("launches");
    std::vector<double> cycles;
    std::vector<double> kernels;
    do {
        cycles.push_back(play());
        kernels.push_back(first.get("kernel_time"));
    } while (go_on());
    std::ranges::sort(cycles);
    std::ranges::sort(kernels);
    using command::percentile;
    std::print(
        "{}: {} periods, {} late, {} waits, {:.2f} launches each; cycle p50 {:.0f}, p99 {:.0f}, "
        "max {:.0f} us; kernel p50 {:.0f}, max {:.0f} us\n",
        label, cycles.size(), cycles.end() - std::ranges::lower_bound(cycles, period.count() / 1e3),
        waits_of(tracks) - waits, (first.get("launches") - launches) / cycles.size(),
        percentile(cycles, 50), percentile(cycles, 99), cycles.back(), percentile(kernels, 50),
        kernels.back());
}

}  // namespace heddle::test
