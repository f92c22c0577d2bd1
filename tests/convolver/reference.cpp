#include "tests/convolver/reference.hpp"

#include <fftw3.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace heddle::test {
namespace {

using Spectrum = std::vector<std::complex<double>>;

void transform(Spectrum& values, int direction) {
    auto* data = reinterpret_cast<fftw_complex*>(values.data());
    fftw_plan plan =
        fftw_plan_dft_1d(static_cast<int>(values.size()), data, data, direction, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
}

// Of left + i * right, so that one product gives both outputs. An empty channel is silent.
Spectrum spectrum(const Channel& left, const Channel& right, std::size_t size) {
    Spectrum values(size);
    std::ranges::copy(left, values.begin());
    for (std::size_t frame = 0; frame < right.size(); ++frame) {
        values[frame].imag(right[frame]);
    }
    transform(values, FFTW_FORWARD);
    return values;
}

Values not_normalised(Values values) {
    values.emplace("normalize", 0);
    return values;
}

}  // namespace

Convolver::Convolver(const Values& values, double rate)
    : Rig("convolver", not_normalised(values), rate) {}

Convolver::Convolver(const Audio& response, const Values& values, double rate)
    : Convolver(values, rate) {
    use(response, rate);
}

FileStatus Convolver::choose(const std::filesystem::path& file, const std::string& parameter) {
    return static_cast<FileStatus>(load(file, parameter));
}

void Convolver::use(const std::filesystem::path& file, const std::string& parameter) {
    if (choose(file, parameter) != FileStatus::ready) {
        throw std::runtime_error("not loaded: " + log());
    }
}

void Convolver::use(const Audio& response, double rate, const std::string& parameter) {
    use(folder_.write(std::to_string(files_written_++) + ".wav", response, rate), parameter);
}

Audio Convolver::impulse_response(std::size_t frames) {
    reset();
    return render(impulse(2, frames));
}

void Convolver::split_at_random(unsigned seed) {
    next_block = [random = std::mt19937(seed)]() mutable { return random() % 301; };
}

Audio convolve(const Audio& input, const Audio& response) {
    const std::size_t frames = input.at(0).size();
    const std::size_t size = std::bit_ceil(frames + response.at(0).size());
    const Audio paths =
        response.size() == 4 ? response : Audio{response.front(), {}, {}, response.back()};
    Spectrum sum(size);
    for (std::size_t side = 0; side < 2; ++side) {
        const Spectrum signal = spectrum(input.at(side), {}, size);
        const Spectrum taps = spectrum(paths[2 * side], paths[2 * side + 1], size);
        for (std::size_t bin = 0; bin < size; ++bin) {
            sum[bin] += signal[bin] * taps[bin];
        }
    }
    transform(sum, FFTW_BACKWARD);
    Audio output = silence(2, frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        output[0][frame] = sum[frame].real() / size;
        output[1][frame] = sum[frame].imag() / size;
    }
    return output;
}

double error_db(const Audio& actual, const Audio& expected) {
    const auto level = [](const Audio& audio) {
        return std::hypot(rms(audio.at(0)), rms(audio.at(1)));
    };
    return to_db(level(weighted_sum(actual, 1, expected, -1)) / level(expected));
}

Audio weighted_sum(const Audio& a, double a_gain, const Audio& b, double b_gain) {
    Audio sum = a;
    for (std::size_t channel = 0; channel < a.size(); ++channel) {
        for (std::size_t frame = 0; frame < a[channel].size(); ++frame) {
            sum[channel][frame] = a[channel][frame] * a_gain + b.at(channel).at(frame) * b_gain;
        }
    }
    return sum;
}

Audio delayed(Audio audio, std::size_t frames) {
    for (Channel& channel : audio) {
        channel.insert(channel.begin(), frames, 0);
        channel.resize(channel.size() - frames);
    }
    return audio;
}

}  // namespace heddle::test
