#include "tools/command/render/sound_reader.hpp"

#include <filesystem>
#include <utility>

#include "common/files/truncation.hpp"
#include "tools/command/messages.hpp"

namespace heddle::command {

SoundReader::SoundReader(const std::string& path) {
    if (std::filesystem::is_regular_file(path) && std::filesystem::is_empty(path)) {
        fail("the file is empty");
    }
    {
        const std::scoped_lock lock(sound_file_opening);
        file_.reset(sf_open(path.c_str(), SFM_READ, &info_));
        if (!file_) {
            fail("cannot read it as audio: {}", sf_strerror(nullptr));
        }
    }
    if (lacks_its_end(file_.get())) {
        warn(std::format("{} is shorter than its header says; rendering what is there", path));
    }
}

std::optional<int64_t> SoundReader::stated_frames() const {
    return info_.seekable && info_.frames != SF_COUNT_MAX ? std::optional(info_.frames)
                                                          : std::nullopt;
}

void SoundReader::read(std::span<float* const> buffers, uint32_t frames) {
    interleaved_.resize(size_t{frames} * channels());
    const int64_t count = ended_ ? 0 : sf_readf_float(file_.get(), interleaved_.data(), frames);
    frames_read_ += count;
    ended_ = std::cmp_less(count, frames);

    // Of the compressed formats, only FLAC states an exact length.
    const bool is_flac = (info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
    const double seconds = static_cast<double>(frames_read_) / rate();
    if (sf_error(file_.get()) != SF_ERR_NO_ERROR ||
        (ended_ && is_flac && frames_read_ < stated_frames().value_or(0))) {
        fail("the file is damaged or cut short near {:.2f} s", seconds);
    }
    if (ended_ && frames_read_ == 0) {
        fail("the file holds no audio");
    }
    std::fill(interleaved_.begin() + count * channels(), interleaved_.end(), 0.0F);
    if (std::isinf(peak_of(interleaved_))) {
        fail("a sample near {:.2f} s is not a finite number", seconds);
    }
    for (size_t channel = 0; channel < buffers.size(); ++channel) {
        for (size_t i = 0; i < frames; ++i) {
            buffers[channel][i] = interleaved_[i * buffers.size() + channel];
        }
    }
}

}  // namespace heddle::command
