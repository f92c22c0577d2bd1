#include "common/plugin/file.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <sstream>

#include "common/sampler/description.hpp"
#include "common/sampler/playable_file.hpp"
#include "common/sampler/tapes.hpp"

namespace heddle::sampler {
namespace {

// Float files may pass full scale a little, but some are on the scale of integers.
constexpr float loudest = 4;

struct Notes {
    template <class... Words>
    void add(const Words&... words) {
        std::ostringstream note;
        note.precision(2);
        ((note << std::fixed << (text.empty() ? "" : "; ")) << ... << words);
        text += note.str();
    }

    std::string text;
};

AudioFile read_playable(const std::filesystem::path& path, Notes& notes) {
    AudioFile file = read_audio_file(path, file_limits);
    const std::size_t all = file.channels.size();
    keep_playable_channels(file);
    if (file.channels.size() < all) {
        notes.add("the sampler takes the first ", file.channels.size(), " of its ", all,
                  " channels");
    }
    return file;
}

void tame(AudioFile& file, Notes& notes) {
    float peak = 0;
    for (const std::vector<float>& channel : file.channels) {
        const auto [low, high] = std::ranges::minmax(channel);
        peak = std::max({peak, high, -low});
    }
    if (peak > loudest) {
        notes.add("it peaks at +", 20 * std::log10(peak),
                  " dBFS, and is turned down to full scale");
        for (std::vector<float>& channel : file.channels) {
            std::ranges::transform(channel, channel.begin(), [&](float x) { return x / peak; });
        }
    }
}

void note_what_is_lost(const AudioFile& file, std::size_t skipped, const Recording& recording,
                       Notes& notes) {
    if (const double lead_in = skipped / file.rate; lead_in >= 0.01) {
        notes.add("its quiet lead-in of ", lead_in, " s is skipped",
                  recording.looped.frames > 0 && file.loop && file.loop->start < skipped
                      ? ", except by its own loop"
                      : "");
    }
    const double seconds = memory_samples / recording.plain.rate;
    if (recording.looped.frames == 0 &&
        (file.loop || file.frames() - skipped > seconds * file.rate)) {
        notes.add("the 8-bit memory holds ", seconds, " s of it",
                  recording.plain.gain == 0 ? ", which are silent" : "",
                  file.loop ? " and not its loop" : "", "; set Source to Clean to play all of it");
    }
}

void copy_drawing(const std::vector<float>& drawing, Recording& recording) {
    recording.drawn = drawing.empty() ? 0 : 1;
    for (std::size_t index = 0; index < drawing.size(); ++index) {
        recording.drawing[index % segment_count].lane[index / segment_count] = drawing[index];
    }
}

}  // namespace

PreparedFile prepare_file(const FileRequest& request) {
    const auto recording = std::make_unique<Recording>();
    recording->source = Source::harmonics;
    copy_drawing(request.drawing, *recording);
    PreparedFile prepared{.data = std::vector<std::byte>(sizeof(Recording))};
    if (!request.paths.front().empty()) {
        Notes notes;
        AudioFile file = read_playable(request.paths.front(), notes);
        tame(file, notes);
        recording->source = static_cast<Source>(request.settings[control::source]);
        recording->root = file.root_note.value_or(-1);
        if (recording->source == Source::clean) {
            prepared.data = record_clean(file, *recording);
        } else if (recording->source == Source::eight_bit) {
            const std::size_t skipped = lead_in_frames(file);
            prepared.data =
                record_eight_bit(file, skipped, request.settings[control::sample_rate], *recording);
            note_what_is_lost(file, skipped, *recording, notes);
        } else {
            notes = {"it is not heard while Source is Harmonics"};
        }
        prepared.note = notes.text;
    }
    std::memcpy(prepared.data.data(), recording.get(), sizeof(Recording));
    return prepared;
}

}  // namespace heddle::sampler
