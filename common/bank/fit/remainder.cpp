// A comb of modes that are 1/T apart and decay alike is a Fourier series under a falling
// exponential. So it can be any waveform of length T, followed by ever fainter echoes of it.
#include "common/bank/fit/remainder.hpp"

#include <algorithm>

#include "common/bank/fit/ringing.hpp"

namespace heddle::bank::fit {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double usual_modes = 3000;  // more are spent only where the decay is poor
constexpr double negligible = 1e-4;   // of a band's energy
constexpr double poor_ratio = 1.7;    // 2.3 dB
constexpr double crossover = 0.08;    // how far an octave reaches into the next, relatively

// From 0 up to x = 0, smoothly to 1 from x = 1.
double rise(double x) { return 0.5 - 0.5 * std::cos(pi * std::clamp(x, 0.0, 1.0)); }

// An octave, and how much of what is missed in it matters.
struct Octave {
    double low, high;
    double frames = 0;
    double excess = 0;  // the energy that is missed, over what is negligible
    double floor = std::numeric_limits<double>::infinity();  // the least that is negligible
    bool poor = false;  // the modes alone do not decay as they should

    double bottom() const { return low * (1 - crossover); }
    double top() const { return high * (1 + crossover); }
    // Those of all the octaves add up to 1.
    double gain(double frequency) const {
        const auto above = [&](double edge) {
            return rise(0.5 + (frequency / edge - 1) / (2 * crossover));
        };
        return above(low) - above(high);
    }
    // How long the crossover rings, before and after.
    double margin() const { return 0.7 / (crossover * low); }
    double period() const { return frames + 2 * margin(); }
    double modes() const { return (top() - bottom()) * period() + 3; }
    void shorten_to(double most_modes) {
        frames = std::max(std::floor(frames - (modes() - most_modes) / (top() - bottom())), 0.0);
    }
};

// The greatest ratio, either way, of the energies to come, over the recording's first 30 dB.
double decay_error(const BandSignal& recorded, const BandSignal& played) {
    double worst = 1;
    for (std::size_t sample = recorded.sample_below(recorded.energy() / 1000); sample-- > 0;) {
        const double ratio = played.energy_from[sample] / recorded.energy_from[sample];
        worst = std::max({worst, ratio, 1 / ratio});
    }
    return worst;
}

std::vector<Octave> octaves_to_mend(const Spectrum& recorded, const Spectrum& played,
                                    const Spectrum& missed, std::span<const Band> bands,
                                    Analyser& analyser) {
    constexpr double highest = 0.495 / (1 + crossover);
    const double weak = energy_in(recorded) / 1000;
    std::vector<Octave> octaves;
    while (!bands.empty()) {
        const std::span thirds = bands.first(bands.size() < 5 ? bands.size() : 3);
        bands = bands.subspan(thirds.size());
        Octave octave{thirds.front().low(), std::min(thirds.back().high(), highest)};
        for (const Band& band : thirds) {
            const BandSignal wanted = analyser.pass(recorded, band);
            const BandSignal signal = analyser.pass(missed, band);
            const double floor = std::max(wanted.energy(), weak) * negligible;
            const double frames = static_cast<double>(signal.sample_below(floor)) * signal.frames;
            octave.frames = std::max(octave.frames, frames);
            octave.excess = std::max(octave.excess, signal.energy() / floor);
            octave.floor = std::min(octave.floor, floor);
            octave.poor |= wanted.energy() > weak / 2 &&
                           decay_error(wanted, analyser.pass(played, band)) > poor_ratio;
        }
        if (octave.excess > 100 && octave.low < octave.high) {
            octaves.push_back(octave);
        }
    }
    return octaves;
}

std::vector<Mode> comb_for(const Octave& octave, const BandSignal& missed) {
    const double period = octave.period();
    const double margin = octave.margin();
    const double life = 2 * period / std::log(octave.excess);

    // One period, with the decay undone. What comes before the attack lies at the signal's end.
    const long first = -std::lround(margin / missed.frames);
    const long size = std::ssize(missed.samples);
    std::vector<std::complex<double>> level;
    for (long sample = first; sample < (period - margin) / missed.frames; ++sample) {
        const double time = static_cast<double>(sample) * missed.frames;
        const double window = rise(1 + time / margin) * rise((period - margin - time) / margin);
        level.push_back(std::complex<double>(missed.samples[(sample % size + size) % size]) *
                        (window * std::exp(time / life) * std::sqrt(2 * missed.frames) / period));
    }

    std::vector<Mode> comb;
    for (int index = 0; index + 1 <= octave.modes(); ++index) {
        const double frequency = octave.bottom() + (index - 1) / period;
        const double angle = 2 * pi * (missed.shift - frequency) * missed.frames;
        const std::complex<double> turn = std::polar(1.0, angle);
        const auto sum =
            std::ranges::fold_right(level, std::complex<double>(),
                                    [&](auto sample, auto later) { return later * turn + sample; });
        if (frequency < 0.499) {
            comb.push_back({frequency, life, power_of(sum) * life / 4,
                            std::arg(sum) + angle * static_cast<double>(first)});
        }
    }
    drop_weakest(comb, octave.floor);
    return comb;
}

}  // namespace

std::vector<Mode> fit_remainder(std::span<const Mode> modes, const Spectrum& recorded,
                                std::span<const Band> bands, double most_modes,
                                Analyser& analyser) {
    const Spectrum played = analyser.spectrum(ring(modes, analyser.frames()));
    Spectrum missed(played.size());
    std::ranges::transform(recorded, played, missed.begin(), std::minus());
    std::vector<Octave> octaves = octaves_to_mend(recorded, played, missed, bands, analyser);
    std::ranges::stable_sort(octaves, {}, &Octave::modes);
    std::vector<Mode> combs;
    auto poor_left = static_cast<double>(std::ranges::count(octaves, true, &Octave::poor));
    for (Octave& octave : octaves) {
        const double room = (octave.poor ? most_modes : std::min(usual_modes, most_modes)) -
                            static_cast<double>(combs.size());
        if (octave.poor && octave.modes() > room) {
            // Hiss makes an octave long, but what the modes miss most is the attack.
            octave.shorten_to(room / poor_left);
        }
        poor_left -= octave.poor ? 1 : 0;
        if (octave.modes() > room) {
            continue;
        }
        const auto gain = [&](double frequency) { return octave.gain(frequency); };
        const std::vector<Mode> comb =
            comb_for(octave, analyser.pass(missed, octave.bottom(), octave.top(), gain));
        combs.append_range(comb);
    }
    return combs;
}

}  // namespace heddle::bank::fit
