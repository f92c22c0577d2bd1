#include "common/convolver/change_rate.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "common/files/resample.hpp"

namespace heddle::convolver {
namespace {

// How long the resampler rings on each side of an impulse, in frames at the lower rate.
constexpr long ringing_frames = 256;
// The shares of the energy that may be cut from before the start. The first keeps the exact timing,
// and so is worth more. The second costs only a frame or two.
constexpr double negligible_ringing = 1e-7;
constexpr double negligible_onset = 1e-9;

double energy(std::span<const float> taps) {
    return std::accumulate(taps.begin(), taps.end(), 0.0,
                           [](double sum, double tap) { return sum + tap * tap; });
}

// Resamples with room for the ringing at both ends.
class PaddedResampler {
public:
    PaddedResampler(long from_rate, long to_rate)
        : from_rate_(from_rate),
          to_rate_(to_rate),
          ringing_(ringing_frames * from_rate / std::min(from_rate, to_rate)) {
        // The lead is a whole number of frames at both rates, so that it can be cut off exactly.
        const long unit = from_rate / std::gcd(from_rate, to_rate);
        while (lead_ <= ringing_) {
            lead_ += unit;
        }
    }

    std::size_t lead() const { return lead_ * to_rate_ / from_rate_; }

    std::vector<float> operator()(std::span<const float> taps, FilterPhase phase) const {
        const double gain = static_cast<double>(from_rate_) / static_cast<double>(to_rate_);
        std::vector<float> padded(lead_ + taps.size() + ringing_);
        std::ranges::transform(taps, padded.begin() + lead_,
                               [&](float tap) { return static_cast<float>(tap * gain); });
        return resample(padded, static_cast<double>(from_rate_), static_cast<double>(to_rate_),
                        phase);
    }

    // Whether a linear-phase filter would ring audibly before the first tap.
    bool starts_abruptly(std::span<const float> taps) const {
        const std::vector<float> start =
            (*this)(taps.first(std::min<std::size_t>(taps.size(), ringing_)), FilterPhase::linear);
        return energy(std::span(start).first(lead())) * static_cast<double>(to_rate_) >
               negligible_ringing * energy(taps) * static_cast<double>(from_rate_);
    }

private:
    long from_rate_, to_rate_, ringing_, lead_ = 0;
};

// How many of the first `most` taps can go.
std::size_t spare_taps(const std::vector<float>& taps, std::size_t most) {
    double allowance = negligible_onset * energy(taps);
    std::size_t count = 0;
    while (count < most && (allowance -= double{taps[count]} * taps[count]) >= 0) {
        ++count;
    }
    return count;
}

}  // namespace

// A cabinet's response starts at full height, and cutting off the ringing before that would change
// its level by decibels. Such a response gets a minimum-phase filter, and starts a few frames late.
void change_rate(Response& response, long from_rate, long to_rate) {
    if (from_rate == to_rate) {
        return;
    }
    const PaddedResampler resampler(from_rate, to_rate);
    const bool abrupt = std::ranges::any_of(
        response, [&](const auto& taps) { return resampler.starts_abruptly(taps); });
    std::size_t cut = resampler.lead();
    for (std::vector<float>& taps : response) {
        taps = resampler(taps, abrupt ? FilterPhase::minimum : FilterPhase::linear);
        cut = abrupt ? spare_taps(taps, cut) : cut;
    }
    for (std::vector<float>& taps : response) {
        taps.erase(taps.begin(), taps.begin() + static_cast<std::ptrdiff_t>(cut));
    }
}

}  // namespace heddle::convolver
