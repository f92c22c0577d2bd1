#include "tests/reverb/acoustics.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace heddle::test {
namespace {

using Samples = std::span<const float>;

double energy(Samples samples) {
    return std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0, std::plus{},
                              std::multiplies<double>{});
}

double decibels(double power_ratio) { return 10 * std::log10(power_ratio); }

// A sixth-order Butterworth band-pass, of any gain.
std::vector<double> band_of(Samples samples, double centre, double rate, double octaves = 1) {
    using std::numbers::pi;
    const double low = std::tan(pi * centre * std::exp2(-octaves / 2) / rate);
    const double high = std::tan(pi * centre * std::exp2(octaves / 2) / rate);
    std::vector<double> band(samples.begin(), samples.end());
    const std::complex half = std::polar((high - low) / 2, 2 * pi / 3);
    const std::complex split = std::sqrt(half * half - low * high);
    const std::complex real_half(-(high - low) / 2, 0.0);
    for (const std::complex pole :
         {half + split, half - split, real_half + std::sqrt(real_half * real_half - low * high)}) {
        const std::complex z = (1.0 + pole) / (1.0 - pole);
        double last = 0;
        double before_last = 0;
        for (double& sample : band) {
            const double now = sample + 2 * z.real() * last - std::norm(z) * before_last;
            sample = now - before_last;
            before_last = last;
            last = now;
        }
    }
    return band;
}

double hann(size_t index, size_t width) {
    return 1 - std::cos(2 * std::numbers::pi * (index + 0.5) / width);
}

std::vector<double> power_spectrum(Samples samples) {
    std::vector<double> windowed(samples.size());
    std::vector<std::complex<double>> bins(samples.size() / 2 + 1);
    fftw_plan plan =
        fftw_plan_dft_r2c_1d(windowed.size(), windowed.data(),
                             reinterpret_cast<fftw_complex*>(bins.data()), FFTW_ESTIMATE);
    for (size_t i = 0; i < samples.size(); ++i) {
        windowed[i] = samples[i] * hann(i, samples.size());
    }
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    std::vector<double> power(bins.size());
    std::ranges::transform(bins, power.begin(), [](auto bin) { return std::norm(bin); });
    return power;
}

}  // namespace

double reverberation_time(const Audio& responses, double centre, double rate, double octaves) {
    std::vector<double> remaining(responses.front().size());
    for (const auto& response : responses) {
        const std::vector<double> band = band_of(response, centre, rate, octaves);
        std::ranges::transform(band, remaining, remaining.begin(),
                               [](double sample, double sum) { return sum + sample * sample; });
    }
    std::partial_sum(remaining.rbegin(), remaining.rend(), remaining.rbegin());
    const auto frame_at = [&](double db) {
        const double level = remaining.front() * std::pow(10, db / 10);
        return std::ranges::lower_bound(remaining, level, std::greater{}) - remaining.begin();
    };
    const auto first = frame_at(-5);
    const auto last = frame_at(-35);
    double covariance = 0;
    double variance = 0;
    for (auto frame = first; frame < last; frame += 8) {
        const double time = (frame - (first + last - 1) / 2.0) / rate;
        covariance += time * (decibels(remaining[frame] / remaining.front()) + 20);
        variance += time * time;
    }
    return -60 * variance / covariance;
}

double echo_density(Samples response, double seconds, double rate) {
    const auto width = static_cast<size_t>(0.02 * rate);
    const Samples window = response.subspan(static_cast<size_t>(seconds * rate) - width / 2, width);
    const auto weighted_mean = [&](auto&& value_of) {
        double sum = 0;
        for (size_t i = 0; i < width; ++i) {
            sum += hann(i, width) * value_of(window[i]);
        }
        return sum / width;
    };
    const double variance = weighted_mean([](double x) { return x * x; });
    return weighted_mean([&](double x) { return x * x > variance; }) /
           std::erfc(1 / std::numbers::sqrt2);
}

double correlation(Samples left, Samples right, size_t reach) {
    const size_t count = left.size() - 2 * reach;
    const Samples middle = left.subspan(reach, count);
    double largest = 0;
    for (size_t shift = 0; shift <= 2 * reach; ++shift) {
        const double product =
            std::inner_product(middle.begin(), middle.end(), right.begin() + shift, 0.0);
        largest = std::max(largest, std::abs(product));
    }
    return largest / std::sqrt(energy(middle) * energy(right.subspan(reach, count)));
}

double ringing_db(Samples tail, double rate) {
    constexpr size_t width = 8192;
    const auto bin_of = [&](double hz) { return std::lround(hz * width / rate); };
    std::vector<double> lasting(width / 2 + 1);
    for (size_t first = 0; first + width <= tail.size(); first += width / 4) {
        const std::vector<double> power = power_spectrum(tail.subspan(first, width));
        const double total = std::reduce(&power[bin_of(100)], &power[bin_of(4000)]);
        std::ranges::transform(lasting, power, lasting.begin(),
                               [&](double sum, double bin) { return sum + bin / total; });
    }
    const auto reach = bin_of(50);
    double highest = 0;
    for (auto bin = bin_of(100); bin < bin_of(4000); ++bin) {
        std::vector<double> neighbours(&lasting[bin - reach], &lasting[bin + reach + 1]);
        std::ranges::nth_element(neighbours, neighbours.begin() + reach);
        highest = std::max(highest, lasting[bin] / neighbours[reach]);
    }
    return decibels(highest);
}

double level_db(const Audio& audio) {
    double power = 0;
    for (const Channel& channel : audio) {
        power += energy(channel) / channel.size();
    }
    return decibels(power / audio.size());
}

double band_level_db(const Audio& audio, double centre, double rate) {
    Audio bands;
    for (const Channel& channel : audio) {
        const std::vector<double> band = band_of(channel, centre, rate);
        bands.emplace_back(band.begin(), band.end());
    }
    return level_db(bands);
}

}  // namespace heddle::test
