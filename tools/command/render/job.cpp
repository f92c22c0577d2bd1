#include "tools/command/render/job.hpp"

#include "common/files/text.hpp"
#include "tools/command/messages.hpp"

namespace heddle::command {

Job::Job(const Task& task, const Plan& plan, const RenderOptions& options)
    : task_(task),
      options_(options),
      source_(Source::open(task.input, options.midi_rate.value_or(default_midi_rate))),
      rack_(plan.chain, source_->channels(), source_->rate(), options.block),
      writer_(task.output, source_->rate(), rack_.outputs.size()),
      tail_(source_->rate(), rack_.outputs.size(), plan.latest_echo_seconds,
            options.longest_tail_seconds),
      interleaved_(rack_.outputs.size() * options.block) {
    writer_.check_room_for(source_->stated_frames().value_or(0));
    rack_.settle();
    rack_.throw_logged_error();
    source_->feed(rack_, options.block);
}

void Job::write_block() {
    const size_t channels = rack_.outputs.size();
    const int64_t block = options_.block;
    for (size_t channel = 0; channel < channels; ++channel) {
        const float* samples = rack_.outputs[channel];
        for (int64_t i = 0; i < block; ++i) {
            interleaved_[i * channels + channel] = samples[i];
        }
    }
    if (std::isinf(peak_of(interleaved_))) {
        fail("near {:.2f} s the chain gave a sample that is not a finite number", input_seconds());
    }
    const int64_t start = std::clamp<int64_t>(-position_, 0, block);
    const int64_t tail_start = std::clamp(source_->frames_read() - position_, start, block);
    const std::span all(interleaved_);
    writer_.write(all.subspan(start * channels, (tail_start - start) * channels));
    tail_.take(all.subspan(tail_start * channels), writer_);
    position_ += block;
}

bool Job::transfer() {
    rack_.throw_logged_error();
    if (!latency_) {
        latency_ = rack_.latency();
        position_ = -int64_t{*latency_};
    } else if (rack_.latency() != *latency_) {
        warn(std::format("the chain's latency changed during {}, so it may be out of time",
                         task_.output.name));
    }
    write_block();
    if (!source_->ended() || position_ < source_->frames_read() || !tail_.ended()) {
        source_->feed(rack_, options_.block);
        return false;
    }
    writer_.commit();
    if (tail_.cut_short()) {
        warn(std::format(
            "{} still sounded {} s after its input ended and was faded out; --tail sets "
            "that limit",
            task_.output.name, decimal(options_.longest_tail_seconds)));
    }
    return true;
}

double Job::fraction_done() const {
    const auto frames = source_->stated_frames();
    return frames > 0 ? std::min(1.0, static_cast<double>(source_->frames_read()) / *frames) : 0;
}

}  // namespace heddle::command
