#include "common/bank/fit/band_decay.hpp"

#include <algorithm>
#include <numeric>

#include "common/bank/fit/tail_sums.hpp"

namespace heddle::bank::fit {
namespace {

double dot(std::span<const double> a, std::span<const double> b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

BandDecay::BandDecay(const Band& band, const BandSignal& recorded, double total, double frames)
    : band_(band), weight_(std::min(recorded.energy() / total * 3000, 1.0)), floor_(total * 1e-12) {
    // Both even in level and even in time.
    constexpr int steps = 16;
    constexpr double depth_db = 32;
    const auto sample_at = [&](double db) {
        const std::size_t sample =
            recorded.sample_below(recorded.energy() * std::pow(10, -db / 10));
        return std::min<std::size_t>(sample, frames * 0.995 / recorded.frames);
    };
    for (int step = 0; step <= steps; ++step) {
        samples_.push_back(sample_at(depth_db * step / steps));
        samples_.push_back(sample_at(depth_db) * step / steps);
    }
    std::ranges::sort(samples_);
    samples_.erase(std::ranges::unique(samples_).begin(), samples_.end());
    for (const std::size_t sample : samples_) {
        wanted_.push_back(recorded.energy_from[sample] + floor_);
    }
}

double BandDecay::measure(const BandSignal& played, std::span<const Mode> modes,
                          double longest_life) {
    const std::size_t count = samples_.size();
    energies_.resize(count);
    errors_.resize(count);
    double worst = 0;
    for (std::size_t point = 0; point < count; ++point) {
        energies_[point] = played.energy_from[samples_[point]] + floor_;
        errors_[point] = std::log(wanted_[point] / energies_[point]);
        worst = std::max(worst, std::abs(errors_[point]));
    }
    members_.clear();
    for (std::size_t index = 0; index < modes.size(); ++index) {
        if (matters(modes[index], played)) {
            members_.push_back(index);
        }
    }
    find_slopes(modes, played, longest_life);

    // Shorter steps after one that did harm.
    const double misfit = dot(errors_, errors_);
    caution_ = std::clamp(caution_ * (misfit > misfit_ ? 3 : 0.5), 0.1, 10.0);
    misfit_ = misfit;
    ridges_.clear();
    for (const std::vector<double>& slopes : slopes_) {
        ridges_.push_back(caution_ * (dot(slopes, slopes) + 0.03) / weight_);
    }
    overlaps_ = Cholesky(count, [&](std::size_t row, std::size_t column) {
        return dot(slopes_[row], slopes_[column]) + (row == column ? ridges_[row] : 0);
    });
    multipliers_.assign(count, 0);
    return worst * weight_;
}

// One block of a Gauss-Seidel sweep.
void BandDecay::relax(std::span<double> changes) {
    std::vector<double> own;
    for (const std::size_t member : members_) {
        own.append_range(changes.subspan(member * unknowns, unknowns));
    }
    std::vector<double> steps(samples_.size());
    for (std::size_t point = 0; point < steps.size(); ++point) {
        steps[point] =
            errors_[point] - ridges_[point] * multipliers_[point] - dot(slopes_[point], own);
    }
    overlaps_.solve(steps);
    for (std::size_t point = 0; point < steps.size(); ++point) {
        multipliers_[point] += steps[point];
        for (std::size_t index = 0; index < own.size(); ++index) {
            own[index] += steps[point] * slopes_[point][index];
        }
    }
    for (std::size_t index = 0; index < members_.size(); ++index) {
        std::copy_n(&own[index * unknowns], unknowns, &changes[members_[index] * unknowns]);
    }
}

bool BandDecay::matters(const Mode& mode, const BandSignal& played) const {
    const double passed = band_.passes(mode.frequency);
    const auto share = [&](std::size_t point) {
        const double fall = -2 * static_cast<double>(samples_[point]) * played.frames / mode.life;
        return passed * mode.energy * std::exp(fall) / energies_[point];
    };
    return passed > 1e-3 && std::max(share(0), share(samples_.size() - 1)) > 1e-4;
}

// How the logarithm of each point's energy follows each member.
void BandDecay::find_slopes(std::span<const Mode> modes, const BandSignal& played,
                            double longest_life) {
    std::vector<std::complex<double>> exponents;
    std::vector<std::complex<double>> starts;
    for (const std::size_t member : members_) {
        const Mode& mode = modes[member];
        const double turns = (played.shift - mode.frequency) * played.frames;
        exponents.emplace_back(-played.frames / mode.life, 2 * std::numbers::pi * turns);
        starts.push_back(std::conj(mode.start()) *
                         std::sqrt(2 * band_.passes(mode.frequency) * played.frames));
    }
    slopes_.assign(samples_.size(), {});
    TailSums sums(exponents);
    std::size_t sample = std::max(played.sample_below(energies_.back() / 20), samples_.back());
    for (std::size_t point = samples_.size(); point-- > 0;) {
        for (; sample > samples_[point]; --sample) {
            sums.prepend(played.samples[sample - 1]);
        }
        const auto now = static_cast<double>(sample);
        for (std::size_t index = 0; index < members_.size(); ++index) {
            const double life = modes[members_[index]].life;
            const std::complex<double> scale =
                starts[index] * std::exp(exponents[index] * now) / energies_[point];
            const std::complex<double> overlap = sums.plain(index) * scale;
            const double timed = (sums.timed(index) * scale + overlap * now).real();
            const double by_life = timed * played.frames / life - overlap.real() / 2;
            slopes_[point].insert(slopes_[point].end(), {overlap.real(), overlap.imag(),
                                                         life < longest_life ? by_life : 0});
        }
    }
}

}  // namespace heddle::bank::fit
