#include "tools/command/render/tail.hpp"

namespace heddle::command {
namespace {

constexpr float audible = 1.0F / 65536;    // -96 dBFS, which rounds to nothing in 16 bits
constexpr double longest_gap_seconds = 5;  // before an echo, or after a predelay
constexpr double fade_seconds = 0.05;

}  // namespace

Tail::Tail(int rate, int channels, double shortest_seconds, double longest_seconds)
    : channels_(channels),
      shortest_(std::llround(shortest_seconds * rate)),
      longest_(std::llround(longest_seconds * rate)),
      fade_(std::min<size_t>(longest_, std::llround(fade_seconds * rate))),
      patience_(std::llround(longest_gap_seconds * rate)) {}

void Tail::take(std::span<float> interleaved, SoundWriter& writer) {
    const size_t frames = std::min(interleaved.size() / channels_, longest_ - frames_);
    size_t audible_frames = 0;
    for (size_t i = 0; i < frames; ++i, ++frames_) {
        const std::span frame = interleaved.subspan(i * channels_, channels_);
        const size_t left = longest_ - frames_;
        if (peak_of(frame) > audible) {
            audible_frames = i + 1;
            cut_short_ = left <= fade_;
        }
        if (left <= fade_) {
            for (float& sample : frame) {
                sample *= static_cast<float>(left - 1) / fade_;
            }
        }
    }
    if (audible_frames > 0) {
        writer.write(quiet_);
        writer.write(interleaved.first(audible_frames * channels_));
        quiet_.clear();
    }
    quiet_.insert(quiet_.end(), interleaved.begin() + audible_frames * channels_,
                  interleaved.begin() + frames * channels_);
}

}  // namespace heddle::command
