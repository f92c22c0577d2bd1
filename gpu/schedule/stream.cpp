#include "gpu/schedule/stream.hpp"

#include <algorithm>
#include <cstring>

#include "common/plugin/tick.hpp"
#include "gpu/device/host_memory.hpp"

namespace heddle {
namespace {

constexpr int whole_ticks(int frames) {
    return (frames + tick_frames - 1) / tick_frames * tick_frames;
}

template <bool ForWriting>
void prefetch_line(const float* line) {
    constexpr int second_level = 2;  // that cache can wait for more lines at once
    __builtin_prefetch(line, ForWriting, second_level);
    asm volatile("");  // or GCC drops a lambda that only prefetches, as having no effect
}

}  // namespace

// The ring holds the delay, the piece being written, the start of a tick that runs again, and the
// frames that a reset skips.
Stream::Stream(const Blueprint& blueprint, int longest_piece, Timing timing)
    : job_{nullptr, nullptr, blueprint.rate,
           whole_ticks(timing.delay + longest_piece) + 2 * tick_frames, blueprint.kind},
      input_count_(blueprint.description.inputs + blueprint.description.keys),
      output_count_(blueprint.description.outputs),
      longest_piece_(longest_piece),
      timing_(timing),
      runner_(runner_for(blueprint.kind)) {}

Stream::Stream(const Blueprint& blueprint, bool commit_memory_now)
    : Stream(blueprint, max_span_frames, Timing{}) {
    const std::size_t engine_at = (link_bytes() + 127) / 128 * 128;
    link_ = allocate_on_host(engine_at + runner_.engine_bytes(job_.rate),
                             commit_memory_now ? Commit::now : Commit::on_use);
    open_link(blueprint.description);
    job_.engine = static_cast<std::byte*>(link_.get()) + engine_at;
}

Stream::Stream(const Blueprint& blueprint, std::shared_ptr<Scheduler> scheduler, Timing timing)
    : Stream(blueprint, timing.delay, timing) {
    link_ = scheduler->device().allocate_link(link_bytes());
    engine_ = scheduler->device().allocate(runner_.engine_bytes(job_.rate));
    open_link(blueprint.description);
    job_.engine = engine_.get();
    const std::chrono::duration<double> delay(timing.delay / job_.rate);
    slot_ = scheduler->add(job_, std::chrono::duration_cast<std::chrono::nanoseconds>(delay));
    scheduler_ = std::move(scheduler);
}

Stream::~Stream() {
    if (scheduler_) {
        scheduler_->remove(slot_);
    }
}

void Stream::open_link(const Description& description) {
    job_.link = static_cast<Link*>(link_.get());
    std::ranges::transform(description.meters, job_.link->meters, &Meter::minimum);
}

std::size_t Stream::link_bytes() const {
    return sizeof(Link) + sizeof(float) * job_.ring_frames * (input_count_ + output_count_);
}

void Stream::drain() const {
    const Counts posted = std::atomic_ref(job_.link->posted).load();
    const auto drained = [&] {
        return ahead(posted.frames, done().frames) <= 0 && ahead(posted.events, done().events) <= 0;
    };
    // The next launch will do. Only a wait would force one, but only a wait notices a hang.
    for (int naps = 0; naps < 5000 && !lost() && !drained(); ++naps) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    scheduler_->wait_until(drained);
}

template <class Ready>
bool Stream::wait_until(Ready&& ready) {
    if (lost()) {
        return false;
    }
    if (ready()) {
        return true;
    }
    late_ = true;
    return scheduler_->wait_until(ready);
}

// Calls body(place in the ring, place in the block, length) for each unbroken part.
template <class Body>
void Stream::each_run(int position, int frames, Body&& body) const {
    position += position < 0 ? job_.ring_frames : 0;
    const int first = std::min(frames, job_.ring_frames - position);
    body(position, 0, first);
    if (first < frames) {
        body(0, first, frames - first);
    }
}

// Inline, each piece is a run, and one that ended inside a tick would cost a preview.
int Stream::longest_piece() const {
    return longest_piece_ - (scheduler_ ? 0 : ring_position_ % tick_frames);
}

// The device has written these lines, so each would be a miss.
void Stream::prefetch() const {
    if (sleep_.asleep()) {
        return;
    }
    constexpr int line_frames = 64 / sizeof(float);
    __builtin_prefetch(&job_.link->done);
    __builtin_prefetch(&job_.link->posted, 1);
    const int frames = std::min(timing_.period, max_span_frames);
    each_run(ring_position_, frames, [&](int position, int, int length) {
        for (int channel = 0; channel < input_count_; ++channel) {
            for (int at = 0; at < length && unsilenced_frames_[channel] > 0; at += line_frames) {
                prefetch_line<true>(job_.ring(channel) + position + at);
            }
        }
    });
    each_run(ring_position_ - timing_.delay, frames, [&](int position, int, int length) {
        for (int channel = 0; channel < output_count_; ++channel) {
            for (int at = 0; at < length; at += line_frames) {
                prefetch_line<false>(job_.ring(input_count_ + channel) + position + at);
            }
        }
    });
}

void Stream::publish() {
    // Sequentially consistent, so that either the launch that is starting sees this or we see that
    // it has started.
    std::atomic_ref(job_.link->posted)
        .store(written_, scheduler_ ? std::memory_order_seq_cst : std::memory_order_release);
    if (scheduler_) {
        scheduler_->note_post();
    } else {
        runner_.run(job_);
    }
}

void Stream::begin_silence() {
    silence_left_ = timing_.delay;
    sent_before_silence_ = written_.frames;
}

void Stream::reset() {
    sleep_.disturb();
    wait_for_room();
    const int skipped = whole_ticks(ring_position_) - ring_position_;
    begin_silence();
    written_.frames += skipped;
    std::ranges::fill(unsilenced_frames_, job_.ring_frames);
    ring_position_ = (ring_position_ + skipped) % job_.ring_frames;
    frames_since_arrival_ = 0;
    Event event{};
    event.type = EventType::reset;
    event.ring_position = ring_position_;
    post(event);
}

// Returns the events that fit, which are none only on a lost device.
int Stream::wait_for_room() {
    if (!has_room()) {
        publish();
        wait_until([this] { return has_room(); });
    }
    return room();
}

void Stream::post(std::span<const Event> events, int offset) {
    if (lost()) {
        return;
    }
    wake();
    while (!events.empty()) {
        const int fit = std::min<int>(wait_for_room(), std::ssize(events));
        if (fit <= 0) {
            return;
        }
        Event* const ring = job_.link->events;
        const std::uint32_t frame = written_.frames + offset;
        for (std::uint32_t place = written_.events; const Event& event : events.first(fit)) {
            (ring[place++ % event_capacity] = event).frame = frame;
        }
        written_.events += fit;
        events = events.subspan(fit);
    }
}

void Stream::attach(Attachment file) {
    Event event{};
    event.type = EventType::file_data;
    event.pointer = const_cast<void*>(file.data);
    post(event);
    event.type = EventType::file_work;
    event.pointer = file.work;
    post(event);
}

// The part of a tick that was slept through is sent after all, so that the ticks keep their places.
void Stream::wake() {
    if (const std::int64_t slept = sleep_.disturb(); slept > 0) {
        Event event{};
        event.type = EventType::slept;
        event.frames_slept = slept - slept % tick_frames;
        post(event);
        begin_silence();
        const float* const silence[4] = {};
        copy_in(silence, static_cast<int>(slept % tick_frames), nullptr);
    }
}

bool Stream::is_silent(const float* const* inputs, int frames) const {
    return std::all_of(inputs, inputs + input_count_, [&](const float* input) {
        static constexpr float zeros[max_span_frames] = {};
        bool silent = true;
        for (int at = 0; input != nullptr && at < frames && silent; at += max_span_frames) {
            silent = std::memcmp(input + at, zeros,
                                 sizeof(float) * std::min(frames - at, max_span_frames)) == 0;
        }
        return silent;
    });
}

void Stream::copy_in(const float* const* inputs, int frames, const float* gains) {
    each_run(ring_position_, frames, [&](int position, int at, int length) {
        for (int channel = 0; channel < input_count_; ++channel) {
            const float* from = inputs[channel];
            int& unsilenced = unsilenced_frames_[channel];
            if (from == nullptr && unsilenced == 0) {
                continue;
            }
            float* to = job_.ring(channel) + position;
            if (from == nullptr) {
                std::fill_n(to, std::min(length, unsilenced), 0.0F);
                unsilenced = std::max(unsilenced - length, 0);
                continue;
            }
            unsilenced = job_.ring_frames;
            if (gains == nullptr) {
                std::copy_n(from + at, length, to);
            } else {
                std::transform(from + at, from + at + length, gains + at, to, std::multiplies());
            }
        }
    });
    written_.frames += frames;
    ring_position_ += frames;
    ring_position_ -= ring_position_ >= job_.ring_frames ? job_.ring_frames : 0;
}

void Stream::write(const float* const* inputs, int frames, const float* gains) {
    if (lost()) {
        return;
    }
    // Hosts split their cycles. One that starts with nothing outstanding is taken to be a new one.
    const bool new_cycle = done().frames == written_.frames;
    if (scheduler_ && is_silent(inputs, frames)) {
        sleep_.add_silence(frames);
    } else {
        wake();
    }
    if (sleep_.asleep()) {
        return;
    }
    frames_since_arrival_ = (new_cycle ? 0 : frames_since_arrival_) + frames;
    copy_in(inputs, frames, gains);
    publish();
    if (scheduler_ && frames_since_arrival_ >= timing_.period) {
        frames_since_arrival_ = 0;
        scheduler_->arrive(slot_);
    }
}

void Stream::read(float* const* outputs, int frames) {
    const std::uint32_t needed = written_.frames - timing_.delay;
    // Frames that only fill up a tick were sent just now, and nothing that is heard depends on
    // them.
    const bool spared =
        silence_left_ >= frames && silence_left_ > 0 && ahead(needed, sent_before_silence_) > 0;
    const std::uint32_t awaited = spared ? sent_before_silence_ : needed;
    const bool ready =
        !sleep_.asleep() && wait_until([&] { return ahead(done().frames, awaited) >= 0; });
    const int silent = ready ? std::min(silence_left_, frames) : frames;
    silence_left_ = std::max(silence_left_ - frames, 0);
    for (int channel = 0; channel < output_count_; ++channel) {
        float* to = std::fill_n(outputs[channel], silent, 0.0F);
        const int wanted = frames - silent;
        each_run(ring_position_ - timing_.delay - wanted, wanted,
                 [&](int position, int at, int length) {
                     std::copy_n(job_.ring(input_count_ + channel) + position, length, to + at);
                 });
    }
    if (ready && sleep_.hears_silence()) {
        sleep_.consider(
            written_, std::atomic_ref(job_.link->at_rest).load(std::memory_order_relaxed), needed);
    }
}

}  // namespace heddle
