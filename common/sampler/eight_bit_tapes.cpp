#include <algorithm>
#include <cmath>

#include "common/files/resample.hpp"
#include "common/sampler/tapes.hpp"

namespace heddle::sampler {
namespace {

constexpr int tape_cells = memory_samples + 1;
// How far the resampler's filter reaches, in samples of the memory.
constexpr int reach = segment_samples;
// Over before the attack at the lowest rate, and before a loop's first sample.
constexpr int fade_in_samples = 32;

float mono_at(const AudioFile& file, std::size_t frame) {
    return (file.channels.front()[frame] + file.channels.back()[frame]) / 2;
}

std::vector<float> mono_part(const AudioFile& file, std::size_t first, double seconds) {
    std::vector<float> mono(
        std::min<std::size_t>(file.frames() - first, std::ceil(seconds * file.rate)));
    for (std::size_t frame = 0; frame < mono.size(); ++frame) {
        mono[frame] = mono_at(file, first + frame);
    }
    return mono;
}

// For where the memory cuts into a sound, which would click.
void fade_from(const auto& edge, int samples) {
    for (int index = 0; index < samples; ++index) {
        edge[index] *= static_cast<float>(index) / static_cast<float>(samples);
    }
}

// The peak fills the 8 bits, and the tape's gain gives the level back.
Tape quantise(Cell* cells, int first, std::span<const float> samples, double rate) {
    float peak = 0;
    for (const float sample : samples) {
        peak = std::max(peak, std::abs(sample));
    }
    std::ranges::transform(samples, cells + first, [&](float sample) {
        return static_cast<Cell>(peak > 0 ? std::lround(sample / peak * cell_peak) & 0xff : 0);
    });
    return {first, static_cast<int>(samples.size()), 0,
            0,     static_cast<float>(rate),         peak / cell_peak};
}

Tape record_plain(Cell* cells, const AudioFile& file, std::size_t skipped, double rate) {
    std::vector<float> samples =
        resample(mono_part(file, skipped, (memory_samples + reach) / rate), file.rate, rate);
    if (samples.size() > memory_samples) {
        fade_from(samples.rend() - memory_samples, segment_samples);
    }
    const std::size_t segments = (samples.size() + segment_samples - 1) / segment_samples;
    samples.resize(std::min<std::size_t>(segments, segment_count) * segment_samples);
    fade_from(samples.begin(), skipped > 0 ? fade_in_samples : 0);
    return quantise(cells, 0, samples, rate);
}

// The rate is lowered until the loop fits, and then until it is a whole number of samples long.
Tape record_looped(Cell* cells, const AudioFile& file, std::size_t skipped, double wanted_rate) {
    AudioFile::Loop loop = *file.loop;
    skipped = std::min<std::size_t>(skipped, loop.start);
    loop.start -= skipped;
    loop.end -= skipped;
    const double start = loop.start / file.rate;
    const double length = loop_frames(loop, std::ceil(file.rate / 100)) / file.rate;
    const double most = std::min(wanted_rate, (memory_samples - reach - 1) / (start + length));
    if (most < lowest_sample_rate) {
        return {};
    }
    const int loop_samples = static_cast<int>(length * most);
    const double rate = loop_samples / length;
    const int end = static_cast<int>(start * rate) + reach + loop_samples;
    const auto frames = static_cast<std::size_t>((end + 2 * reach) / rate * file.rate);
    std::vector<float> samples = resample(
        unrolled(mono_part(file, skipped, start + length + 1), loop, frames), file.rate, rate);
    samples.resize(end);
    fade_from(samples.begin(), skipped > 0 ? fade_in_samples : 0);
    Tape tape = quantise(cells, tape_cells, samples, rate);
    tape.loop_frames = loop_samples;
    return tape;
}

}  // namespace

std::size_t lead_in_frames(const AudioFile& file) {
    constexpr float quiet = 0.1F;  // of the peak
    constexpr double attack_seconds = 0.01;
    float peak = 0;
    for (std::size_t frame = 0; frame < file.frames(); ++frame) {
        peak = std::max(peak, std::abs(mono_at(file, frame)));
    }
    std::size_t onset = 0;
    while (std::abs(mono_at(file, onset)) < quiet * peak) {
        ++onset;
    }
    return onset - std::min<std::size_t>(onset, std::ceil(attack_seconds * file.rate));
}

std::vector<std::byte> record_eight_bit(const AudioFile& file, std::size_t skipped, double rate,
                                        Recording& recording) {
    std::vector<std::byte> data(sizeof recording + sizeof(Cell) * 2 * tape_cells);
    auto* cells = reinterpret_cast<Cell*>(data.data() + sizeof recording);
    recording.plain = record_plain(cells, file, skipped, rate);
    if (file.loop) {
        recording.looped = record_looped(cells, file, skipped, rate);
    }
    return data;
}

}  // namespace heddle::sampler
