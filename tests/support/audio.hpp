// Signals for tests, and measures of them.
#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <span>
#include <vector>

namespace heddle::test {

using Channel = std::vector<float>;
using Audio = std::vector<Channel>;

inline constexpr double usual_rate = 48000;

inline std::size_t frames_in(double seconds, double rate = usual_rate) {
    return std::lround(seconds * rate);
}

Audio silence(std::size_t channels, std::size_t frames);
Audio impulse(std::size_t channels, std::size_t frames, float level = 1);
// Uniform and white, and different in each channel.
Audio noise(std::size_t channels, std::size_t frames, unsigned seed = 1, float peak = 0.25F);
Audio sine(std::size_t channels, std::size_t frames, double hz, double rate, double peak = 0.5);
// Frames past the end are silence.
Audio slice(const Audio& audio, std::size_t first, std::size_t frames);
void append(Audio& audio, const Audio& more);

double to_db(double amplitude);
double from_db(double decibels);
double rms(std::span<const float> samples);
// Both are infinite if any sample is not finite.
double peak(const Audio& audio);
double peak_difference(const Audio& a, const Audio& b);
// The Fourier transform at one frequency.
std::complex<double> response_at(std::span<const float> samples, double hz, double rate);

}  // namespace heddle::test
