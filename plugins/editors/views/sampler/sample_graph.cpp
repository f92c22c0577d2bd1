#include <algorithm>
#include <cmath>

#include "common/files/audio_file.hpp"
#include "common/sampler/description.hpp"
#include "common/sampler/playable_file.hpp"
#include "common/sampler/tapes.hpp"
#include "plugins/editors/displays/background.hpp"
#include "plugins/editors/displays/waveform.hpp"
#include "plugins/editors/views/sampler/displays.hpp"

namespace heddle::sampler {
namespace {

using namespace editor;

struct Sample {
    Outline whole, start;  // the start is as much as the 8-bit memory can hold, after the lead-in
    double lead_in_seconds;
    std::optional<std::pair<double, double>> loop;
};

Sample read_sample(const std::string& path) {
    AudioFile file = read_audio_file(path, file_limits);
    keep_playable_channels(file);
    Outline whole(file.channels, file.rate);
    const auto skipped = static_cast<std::ptrdiff_t>(lead_in_frames(file));
    for (std::vector<float>& channel : file.channels) {
        channel.erase(channel.begin(), channel.begin() + skipped);
    }
    Sample sample{std::move(whole),
                  {file.channels, file.rate, memory_samples / lowest_sample_rate},
                  skipped / file.rate,
                  {}};
    if (file.loop) {
        sample.loop = {file.loop->start / file.rate, file.loop->end / file.rate};
    }
    return sample;
}

// The power of the harmonics in each segment, as an amplitude, at a segment a second.
Outline outline_of_harmonics(Remote& remote) {
    const std::vector<float> levels = harmonic_envelopes(remote);
    std::vector<float> sizes(segment_count);
    for (std::size_t index = 0; index < levels.size(); ++index) {
        sizes[index % segment_count] = std::hypot(sizes[index % segment_count], levels[index]);
    }
    return {{sizes}, 1};
}

class SampleGraph : public WaveformGraph {
public:
    explicit SampleGraph(Remote& remote)
        : WaveformGraph(remote, {440, 150}, "What a note plays, with its start and its loop.") {}

private:
    Look animate() override {
        if (sample_.follow(remote_.news().files_edition, remote_.news().paths.front())) {
            invalidate();
        }
        return 0;
    }

    void show(const Outline& outline) {
        curve = edge_of(outline, 0, 0.95 / std::max(outline.peak(0, x_.to), 1e-20F));
    }

    void redesign() override {
        const bool harmonics = plays_harmonics(remote_);
        const std::optional<Sample>& sample = sample_.result();
        double skipped = 0;
        curve.clear();
        if (harmonics) {
            x_ = even_axis(0, segment_count, 16);
            show(outline_of_harmonics(remote_));
        } else if (sample &&
                   static_cast<Source>(remote_[control::source].value()) == Source::clean) {
            x_ = time_axis(sample->whole.seconds);
            show(sample->whole);
        } else if (sample) {
            x_ = time_axis(memory_samples / remote_[control::sample_rate].value());
            show(sample->start);
            skipped = sample->lead_in_seconds;
        }
        const double segment = x_.to / segment_count;
        const auto marker = [&](const char* mark, Colour tint, Control which, double offset,
                                double y) {
            return Handle{mark,        tint,    {&remote_[which], offset, segment},
                          fixed_at(y), nullptr, true};
        };
        handles = {marker("S", colour::green, control::start, -segment, -0.85),
                   marker("[", colour::blue, control::loop_start, -segment, 0.85),
                   marker("]", colour::blue, control::loop_end, 0, 0.85)};
        const auto loop = static_cast<Loop>(remote_[control::loop].value());
        loop_ = std::pair(handles[1].x.get(), handles[2].x.get());
        if (loop == Loop::off || (loop == Loop::automatic && !harmonics)) {
            loop_.reset();
            if (loop == Loop::automatic && sample && sample->loop) {
                loop_ = {sample->loop->first - skipped, sample->loop->second - skipped};
            }
        }
    }

    void paint_data(Canvas& canvas) const override {
        if (loop_) {
            const auto [left, right] = std::minmax(loop_->first, loop_->second);
            canvas.shade(on_screen({{{left, 1}, {right, 1}}}), plot().bottom(),
                         colour::blue.faded(0.14));
        }
        paint_mirrored(canvas, curve, colour::amber.faded(0.8));
    }

    Background<Sample> sample_{read_sample};
    std::optional<std::pair<double, double>> loop_;
};

}  // namespace

bool plays_harmonics(Remote& remote) {
    return remote.news().paths.front().empty() ||
           static_cast<Source>(remote[control::source].value()) == Source::harmonics;
}

WidgetPtr sample_graph(Remote& remote) { return std::make_unique<SampleGraph>(remote); }

}  // namespace heddle::sampler
