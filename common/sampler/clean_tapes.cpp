#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/dsp/math.hpp"
#include "common/files/resample.hpp"
#include "common/sampler/tapes.hpp"

namespace heddle::sampler {
namespace {

// Flat to 0.41 of the file's rate, and 90 dB down from 0.59.
void design_kernel(Recording& recording) {
    constexpr double kaiser_beta = 9;
    constexpr int half = kernel_taps / 2;
    for (int phase = 0; phase < std::ssize(recording.kernel); ++phase) {
        for (int tap = 0; tap < kernel_taps; ++tap) {
            const double x = tap - (half - 1) - static_cast<double>(phase) / kernel_phases;
            const double inside = std::max(0.0, 1 - x * x / (half * half));
            const double window = std::cyl_bessel_i(0, kaiser_beta * std::sqrt(inside)) /
                                  std::cyl_bessel_i(0, kaiser_beta);
            recording.kernel[phase].lane[tap] =
                static_cast<float>(x == 0 ? 1 : window * sin_turns(x / 2) / (pi * x));
        }
    }
}

// `stored` may run on past `frames`.
Tape lay_out(int first, std::size_t frames, std::size_t stored, double rate) {
    const int steps = static_cast<int>((stored + coarsest_step - 1) / coarsest_step);
    return {first, static_cast<int>(frames), steps * coarsest_step + 2 * margin,
            0,     static_cast<float>(rate), 1};
}

// All the levels together are less than twice the first.
int end_of(const Tape& tape) { return tape.first + 2 * tape.padded; }

void write_levels(float* channel, const Tape& tape, const std::vector<float>& samples) {
    std::span level(channel + tape.first, tape.padded);
    std::ranges::copy(samples, level.begin() + margin);
    for (int count = 1; count < level_count; ++count) {
        const std::vector<float> halved = resample(level, 2, 1);
        level = {level.data() + level.size(), halved.size()};
        std::ranges::copy(halved, level.begin());
    }
}

}  // namespace

std::vector<std::byte> record_clean(const AudioFile& file, Recording& recording) {
    design_kernel(recording);
    recording.plain = lay_out(0, file.frames(), file.frames(), file.rate);
    recording.channel_size = end_of(recording.plain);
    std::size_t looped_frames = 0;
    if (file.loop) {
        // The turn that repeats has more of the loop on both sides, as far as any level can see.
        const std::size_t length = loop_frames(*file.loop, 2 * coarsest_step);
        const std::size_t end = file.loop->start + 2 * margin + length;
        looped_frames = end + 2 * margin;
        recording.looped = lay_out(recording.channel_size, end, looped_frames, file.rate);
        recording.looped.loop_frames = static_cast<int>(length);
        recording.channel_size = end_of(recording.looped);
    }
    recording.right = file.channels.size() > 1 ? recording.channel_size : 0;

    std::vector<std::byte> data(sizeof recording +
                                sizeof(float) * file.channels.size() * recording.channel_size);
    auto* to = reinterpret_cast<float*>(data.data() + sizeof recording);
    for (const std::vector<float>& channel : file.channels) {
        write_levels(to, recording.plain, channel);
        if (file.loop) {
            write_levels(to, recording.looped, unrolled(channel, *file.loop, looped_frames));
        }
        to += recording.channel_size;
    }
    return data;
}

}  // namespace heddle::sampler
