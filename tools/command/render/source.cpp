#include "tools/command/render/source.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/command/messages.hpp"
#include "tools/command/render/midi_file.hpp"
#include "tools/command/render/sound_reader.hpp"

namespace heddle::command {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 768000;

class AudioSource : public Source {
public:
    explicit AudioSource(const std::string& path) : reader_(path) {
        if (reader_.rate() < lowest_rate || reader_.rate() > highest_rate) {
            fail("its sample rate of {} Hz is outside {} to {} Hz", reader_.rate(), lowest_rate,
                 highest_rate);
        }
    }

    int rate() const override { return reader_.rate(); }
    int channels() const override { return reader_.channels(); }
    std::optional<int64_t> stated_frames() const override { return reader_.stated_frames(); }
    int64_t frames_read() const override { return reader_.frames_read(); }
    bool ended() const override { return reader_.ended(); }
    void feed(Rack& rack, uint32_t frames) override { reader_.read(rack.inputs, frames); }

private:
    SoundReader reader_;
};

class MidiSource : public Source {
public:
    MidiSource(const std::string& path, int rate)
        : score_(read_midi_file(path)),
          rate_(rate),
          length_(std::max<int64_t>(1, frame_at(score_.seconds))) {}

    int rate() const override { return rate_; }
    int channels() const override { return 0; }
    std::optional<int64_t> stated_frames() const override { return length_; }
    int64_t frames_read() const override { return std::min(position_, length_); }
    bool ended() const override { return position_ > length_; }

    void feed(Rack& rack, uint32_t frames) override {
        for (; next_ < score_.events.size(); ++next_) {
            const Score::Event& event = score_.events[next_];
            const int64_t frame = frame_at(event.seconds) - position_;
            if (std::cmp_greater_equal(frame, frames)) {
                break;
            }
            if (event.message.empty()) {
                rack.send_tempo(frame, event.beats_per_minute);
            } else {
                rack.send_midi(frame, event.message);
            }
        }
        position_ += frames;
    }

private:
    int64_t frame_at(double seconds) const { return std::llround(seconds * rate_); }

    Score score_;
    int rate_;
    int64_t length_;
    int64_t position_ = 0;
    size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Source> Source::open(const std::string& path, int midi_rate) {
    if (is_midi_file(path)) {
        return std::make_unique<MidiSource>(path, midi_rate);
    }
    return std::make_unique<AudioSource>(path);
}

}  // namespace heddle::command
