#include "tests/voices/score.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace heddle::test {

Score operator+(Score first, const Score& second) {
    first.append_range(second);
    return first;
}

Values plain(const Values& changes) {
    Values values = changes;
    values.insert({{"osc1_wave", 1},
                   {"osc2_level", 0},
                   {"osc2_detune", 0},
                   {"drive", 0},
                   {"cutoff", 20000},
                   {"resonance", 0},
                   {"key_track", 0},
                   {"contour", 0},
                   {"attack", 1},
                   {"sustain", 100},
                   {"release", 5},
                   {"spread", 0},
                   {"drift", 0},
                   {"volume", 0}});
    return values;
}

Take play(Rig& rig, const Score& score, double seconds, double rate,
          const std::vector<Change>& changes) {
    for (const Message& message : score) {
        const std::uint8_t bytes[] = {static_cast<std::uint8_t>(message.status),
                                      static_cast<std::uint8_t>(message.data1),
                                      static_cast<std::uint8_t>(message.data2)};
        const bool short_message = (message.status & 0xe0) == 0xc0;
        rig.instance.send_midi(std::lround(message.seconds * rate),
                               std::span(bytes, short_message ? 2 : 3));
    }
    return {rig.render(silence(1, std::lround(seconds * rate)), changes), rate};
}

Take play(const Values& values, const Score& score, double seconds, double rate,
          const std::vector<Change>& changes) {
    Rig rig("ladder", values, rate);
    return play(rig, score, seconds, rate, changes);
}

double hz_of(double note) { return 440 * std::exp2((note - 69) / 12); }
double note_of(double hz) { return 69 + 12 * std::log2(hz / 440); }

Channel windowed(std::span<const float> samples) {
    Channel result(samples.begin(), samples.end());
    const double size = result.size();
    for (std::size_t frame = 0; frame < result.size(); ++frame) {
        const double angle = 2 * std::numbers::pi * frame / size;
        result[frame] *= (0.355768 - 0.487396 * std::cos(angle) + 0.144232 * std::cos(2 * angle) -
                          0.012604 * std::cos(3 * angle)) *
                         2 / (0.355768 * size);
    }
    return result;
}

std::span<const float> Take::part(double from, double to, int channel) const {
    const Channel& samples = audio.at(channel);
    return {&samples.at(std::lround(from * rate)), &samples.at(std::lround(to * rate) - 1) + 1};
}

double Take::level(double hz, double from, double to, int channel) const {
    return std::abs(response_at(windowed(part(from, to, channel)), hz, rate));
}

double Take::pitch(double from, double to) const {
    const std::span<const float> samples = part(from, to);
    std::vector<double> crossings;
    for (std::size_t frame = 1; frame < samples.size(); ++frame) {
        if (samples[frame - 1] < 0 && samples[frame] >= 0) {
            crossings.push_back(frame -
                                double{samples[frame]} / (samples[frame] - samples[frame - 1]));
        }
    }
    return crossings.size() < 2
               ? NAN
               : rate * (crossings.size() - 1) / (crossings.back() - crossings.front());
}

double Take::peak(double from, double to) const {
    const std::span<const float> samples = part(from, to);
    return test::peak({Channel(samples.begin(), samples.end())});
}

double Take::roughness(double from, double to) const {
    const std::span<const float> x = part(from, to);
    double largest = 0;
    for (std::size_t frame = 2; frame < x.size(); ++frame) {
        largest = std::max(largest, std::abs(x[frame] - 2.0 * x[frame - 1] + x[frame - 2]));
    }
    return largest;
}

std::vector<int> Take::heard(const std::vector<int>& notes, double from, double to) const {
    std::vector<int> found;
    std::ranges::copy_if(notes, std::back_inserter(found),
                         [&](int note) { return to_db(level(hz_of(note), from, to)) > -50; });
    return found;
}

}  // namespace heddle::test
