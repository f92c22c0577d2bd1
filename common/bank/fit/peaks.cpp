#include "common/bank/fit/peaks.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace heddle::bank::fit {
namespace {

constexpr std::size_t most_in_a_band = 250;
constexpr double prominence = 4;             // 6 dB over the valleys on both sides
constexpr double least_in_band = 1e-4;       // of the band's highest peak
constexpr double least_in_recording = 1e-8;  // of the highest of all

std::vector<double> powers_of(const Spectrum& spectrum) {
    std::vector<double> powers(spectrum.size());
    std::ranges::transform(spectrum, powers.begin(), power_of);
    return powers;
}

std::vector<std::size_t> prominent_peaks(const std::vector<double>& powers) {
    std::vector<std::size_t> peaks;
    std::size_t extreme = 0;
    bool rising = true;
    for (std::size_t bin = 1; bin < powers.size(); ++bin) {
        if (rising == (powers[bin] > powers[extreme])) {
            extreme = bin;
        } else if (rising ? powers[bin] * prominence < powers[extreme]
                          : powers[bin] > powers[extreme] * prominence) {
            if (rising) {
                peaks.push_back(extreme);
            }
            rising = !rising;
            extreme = bin;
        }
    }
    return peaks;
}

// The highest of each band, in order of frequency. A band with no peak gets one in its middle.
std::vector<std::size_t> choose_peaks(const std::vector<double>& powers,
                                      std::span<const Band> bands, double bins_a_turn) {
    const std::vector<std::size_t> all = prominent_peaks(powers);
    const double floor = *std::ranges::max_element(powers) * least_in_recording;
    const auto bin_at = [&](double frequency) {
        return static_cast<std::size_t>(std::min(frequency, 0.49) * bins_a_turn);
    };
    std::vector<std::size_t> chosen;
    for (const Band& band : bands) {
        std::vector bins(std::ranges::lower_bound(all, bin_at(band.low())),
                         std::ranges::lower_bound(all, bin_at(band.high())));
        if (bins.empty()) {
            bins.push_back(bin_at(band.centre));
        }
        std::ranges::stable_sort(bins, std::greater(),
                                 [&](std::size_t bin) { return powers[bin]; });
        const double least = std::max(powers[bins[0]] * least_in_band, floor);
        bins.resize(std::min(bins.size(), most_in_a_band));
        std::erase_if(bins, [&](std::size_t bin) { return powers[bin] < least; });
        std::ranges::sort(bins);
        chosen.append_range(bins);
    }
    return chosen;
}

// Near a resonance, the reciprocal of the power is a parabola.
double exact_bin(const std::vector<double>& powers, std::size_t bin) {
    const double below = 1 / powers[bin - 1];
    const double above = 1 / powers[bin + 1];
    const double offset = (below - above) / (2 * (below + above - 2 / powers[bin]));
    return static_cast<double>(bin) + (std::abs(offset) <= 0.5 ? offset : 0);
}

}  // namespace

std::vector<Mode> find_modes(std::span<const float> strike, std::span<const Band> bands,
                             Analyser& analyser) {
    const Spectrum spectrum = analyser.spectrum(strike);
    const std::vector<double> powers = powers_of(spectrum);
    // Weighting a mode by time multiplies its energy by life^2 / 2.
    std::vector<float> weighted(strike.begin(), strike.end());
    for (std::size_t frame = 0; frame < weighted.size(); ++frame) {
        weighted[frame] *= static_cast<float>(frame + 1);
    }
    const std::vector<double> late = powers_of(analyser.spectrum(weighted));

    const double bins_a_turn = analyser.bins_a_turn();
    const std::vector<std::size_t> peaks = choose_peaks(powers, bands, bins_a_turn);
    std::vector<Mode> modes;
    auto start = static_cast<std::size_t>(bands.front().low() * bins_a_turn);
    for (std::size_t index = 0; index < peaks.size(); ++index) {
        const std::size_t bin = peaks[index];
        const std::size_t end =
            index + 1 == peaks.size()
                ? static_cast<std::size_t>(std::min(bands.back().high(), 0.5) * bins_a_turn)
                : std::min_element(&powers[bin + 1], &powers[peaks[index + 1]]) - powers.data();
        const auto total = [&](const std::vector<double>& values) {
            return std::accumulate(values.begin() + start, values.begin() + end, 0.0);
        };
        if (const double energy = total(powers); energy > 0) {
            const double life = std::sqrt(2 * total(late) / energy) + 1;
            const double frequency = exact_bin(powers, bin) / bins_a_turn;
            const double detuning = static_cast<double>(bin) / bins_a_turn - frequency;
            const double lag = std::atan(2 * std::numbers::pi * detuning * life);
            modes.push_back({frequency, life, energy, std::arg(spectrum[bin]) + lag});
        }
        start = end;
    }
    return modes;
}

}  // namespace heddle::bank::fit
