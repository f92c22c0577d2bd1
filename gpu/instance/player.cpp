// The player's blocks. Its choice of streams is in player_route.cpp.
#include "gpu/instance/player.hpp"

#include <algorithm>

namespace heddle {
namespace {

constexpr double fade_seconds = 0.01;

float fade_gain(int frames_from_silence, int length) {
    const float x = std::min(static_cast<float>(frames_from_silence) / length, 1.0F);
    return x * x * (3 - 2 * x);
}

// Gives the next gains of a fade that has `left` frames to go, or null once it has ended.
const float* fade_in(std::span<float> gains, int frames, int& left, int length) {
    if (left == 0) {
        return nullptr;
    }
    for (int frame = 0; frame < frames; ++frame) {
        gains[frame] = fade_gain(length - left + frame, length);
    }
    left = std::max(left - frames, 0);
    return gains.data();
}

}  // namespace

template <class Body>
void Player::each_stream(Body&& body) {
    for (Stream* stream : {route_.remote, route_.local}) {
        if (stream != nullptr) {
            body(*stream);
        }
    }
}

Player::Player(const Blueprint& blueprint, Provisioner& provisioner)
    : plugin_(blueprint.description),
      rate_(blueprint.rate),
      fade_frames_(static_cast<int>(fade_seconds * rate_)),
      provisioner_(provisioner),
      period_watch_(rate_),
      controls_(plugin_, rate_),
      midi_memory_(plugin_.takes_midi ? std::make_unique<MidiMemory>() : nullptr),
      local_(blueprint, !provisioner.is_remote()) {
    collect(provisioner_.take());
    switch_route();
}

Player::~Player() {
    for (Setup* setup : {incoming_, outgoing_, setup_}) {
        provisioner_.retire(setup);
    }
}

void Player::reset() {
    started_ = false;
    fade_in_left_ = fade_out_left_ = 0;
    if (midi_memory_) {
        *midi_memory_ = {};
    }
}

void Player::prefetch() const {
    if (route_.remote != nullptr) {
        route_.remote->prefetch();
    }
}

int Player::latency() const {
    return route_.first()->timing().delay +
           (plugin_.latency != nullptr ? plugin_.latency(settings(), rate_) : 0);
}

void Player::begin(const Buffers& buffers, int frames) {
    buffers_ = buffers;
    block_frames_ = frames;
    at_ = last_event_ = 0;
    follow_setup();
    watch_period(frames);
}

void Player::set_at(int frame, Control control, float value) {
    if (settings()[control] != value) {
        advance_to(std::clamp(frame, last_event_, block_frames_));
        set(control, value);
    }
}

void Player::midi(int frame, MidiMessage message) {
    // Out of order, an event could wait for room behind others that are not due yet.
    last_event_ = frame = std::max({std::min(frame, block_frames_ - 1), at_, last_event_});
    for (open_piece(); frame >= at_ + piece_frames_; open_piece()) {
        close_piece(piece_frames_);
    }
    bool room = true;
    each_stream([&](const Stream& stream) { room = room && stream.has_room(); });
    if (!room && frame > at_) {
        close_piece(frame - at_);
        open_piece();
    }
    post_midi(message, frame - at_);
    midi_memory_->take(message);
}

void Player::finish() {
    advance_to(block_frames_);
    if (route_.remote != nullptr && route_.remote->take_late()) {
        late_periods_ = (late_periods_ + 1) % count_modulus;
    }
}

void Player::advance_to(int frame) {
    while (at_ < frame || piece_frames_ >= 0) {
        open_piece();
        close_piece(std::clamp(frame - at_, 0, piece_frames_));
    }
}

void Player::open_piece() {
    if (piece_frames_ >= 0) {
        return;
    }
    if (!started_) {
        start_streams();
    }
    send_controls();
    const bool uses_stack =
        fade_in_left_ > 0 || (route_.local != nullptr && route_.remote != nullptr);
    piece_frames_ = uses_stack ? max_span_frames : INT_MAX;
    each_stream([&](const Stream& stream) {
        piece_frames_ = std::min(piece_frames_, stream.longest_piece());
    });
    if (fade_out_left_ > 0) {
        piece_frames_ = std::min(piece_frames_, fade_out_left_);
    }
}

void Player::start_streams() {
    started_ = true;
    each_stream([this](Stream& stream) {
        stream.reset();
        if (const Attachment file = file_for(&stream, *setup_); file.data != nullptr) {
            stream.attach(file);
        }
    });
    controls_.mark_all();
    send_controls();
    if (midi_memory_) {
        midi_memory_->replay([this](MidiMessage message) { post_midi(message, 0); });
    }
}

void Player::send_controls() {
    controls_.send([this](std::span<const Event> events) {
        each_stream([&](Stream& stream) { stream.post(events); });
    });
}

void Player::post_midi(MidiMessage message, int offset) {
    each_stream([&](Stream& stream) { stream.post(midi_event(message), offset); });
}

void Player::close_piece(int frames) {
    piece_frames_ = -1;
    Buffers piece = buffers_;
    for (const float*& input : piece.inputs) {
        input = input != nullptr ? input + at_ : nullptr;
    }
    for (float*& output : std::span(piece.outputs, plugin_.outputs)) {
        output += at_;
    }
    play(piece, frames);
    at_ += frames;

    if (outgoing_ != nullptr) {
        handover_left_ -= frames;
        if (handover_left_ <= 0) {
            provisioner_.retire(std::exchange(outgoing_, nullptr));
        }
    }
    if (fade_out_left_ > 0) {
        for (float* output : std::span(piece.outputs, plugin_.outputs)) {
            for (int frame = 0; frame < frames; ++frame) {
                output[frame] *= fade_gain(fade_out_left_ - frame - 1, fade_frames_);
            }
        }
        fade_out_left_ -= frames;
        if (fade_out_left_ == 0) {
            switch_route();
        }
    }
}

void Player::play(const Buffers& piece, int frames) {
    // The input fades in, not the output, so that no abrupt start comes back in an echo.
    float room[max_span_frames];
    const float* gains = fade_in(room, frames, fade_in_left_, fade_frames_);
    each_stream([&](Stream& stream) {
        const bool joining = tail_fade_left_ > 0 && &stream == route_.remote;
        stream.write(piece.inputs, frames,
                     joining ? fade_in(room, frames, tail_fade_left_, handover_frames()) : gains);
    });
    route_.first()->read(piece.outputs, frames);
    if (route_.local != nullptr && route_.remote != nullptr) {
        float tail[2][max_span_frames];
        float* const tails[] = {tail[0], tail[1]};
        route_.remote->read(tails, frames);
        for (int channel = 0; channel < plugin_.outputs; ++channel) {
            float* output = piece.outputs[channel];
            std::transform(output, output + frames, tail[channel], output, std::plus());
        }
    }
}

}  // namespace heddle
