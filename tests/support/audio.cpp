#include "tests/support/audio.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace heddle::test {

Audio silence(std::size_t channels, std::size_t frames) {
    Audio audio(channels, Channel(frames));
    return audio;
}

Audio impulse(std::size_t channels, std::size_t frames, float level) {
    Audio audio = silence(channels, frames);
    for (Channel& channel : audio) {
        channel.at(0) = level;
    }
    return audio;
}

Audio noise(std::size_t channels, std::size_t frames, unsigned seed, float peak) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> sample(-peak, peak);
    Audio audio = silence(channels, frames);
    for (Channel& channel : audio) {
        std::ranges::generate(channel, [&] { return sample(random); });
    }
    return audio;
}

Audio sine(std::size_t channels, std::size_t frames, double hz, double rate, double peak) {
    Channel tone(frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        tone[frame] = peak * std::sin(2 * std::numbers::pi * hz * frame / rate);
    }
    Audio audio(channels, tone);
    return audio;
}

Audio slice(const Audio& audio, std::size_t first, std::size_t frames) {
    Audio part;
    for (const Channel& channel : audio) {
        part.emplace_back(channel.begin() + std::min(first, channel.size()),
                          channel.begin() + std::min(first + frames, channel.size()));
        part.back().resize(frames);
    }
    return part;
}

void append(Audio& audio, const Audio& more) {
    audio.resize(more.size());
    for (std::size_t channel = 0; channel < more.size(); ++channel) {
        audio[channel].append_range(more[channel]);
    }
}

double to_db(double amplitude) { return 20 * std::log10(amplitude); }
double from_db(double decibels) { return std::pow(10, decibels / 20); }

double rms(std::span<const float> samples) {
    double energy = 0;
    for (const double sample : samples) {
        energy += sample * sample;
    }
    return std::sqrt(energy / samples.size());
}

double peak(const Audio& audio) {
    return peak_difference(audio, silence(audio.size(), audio.at(0).size()));
}

double peak_difference(const Audio& a, const Audio& b) {
    if (a.size() != b.size() || a.at(0).size() != b.at(0).size()) {
        throw std::invalid_argument("the two signals differ in size");
    }
    double worst = 0;
    for (std::size_t channel = 0; channel < a.size(); ++channel) {
        for (std::size_t frame = 0; frame < a[channel].size(); ++frame) {
            const double error = static_cast<double>(a[channel][frame]) - b[channel][frame];
            worst = std::isfinite(error) ? std::max(worst, std::abs(error)) : INFINITY;
        }
    }
    return worst;
}

std::complex<double> response_at(std::span<const float> samples, double hz, double rate) {
    const std::complex<double> step = std::polar(1.0, -2 * std::numbers::pi * hz / rate);
    std::complex<double> phasor = 1;
    std::complex<double> total = 0;
    for (const double sample : samples) {
        total += sample * phasor;
        phasor *= step;
    }
    return total;
}

}  // namespace heddle::test
