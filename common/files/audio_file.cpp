#include "common/files/audio_file.hpp"

#include <fcntl.h>
#include <sndfile.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <memory>
#include <mutex>
#include <sstream>
#include <string>
#include <system_error>

#include "common/files/truncation.hpp"
#include "common/plugin/file.hpp"

namespace heddle {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 768000;
// Above floats on the scale of 32-bit integers, and far enough from overflow for any processing.
constexpr float largest_sample = 1e10F;

using Sound = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

template <class... Words>
[[noreturn]] void refuse(FileStatus status, const Words&... words) {
    std::ostringstream cause;
    (cause << ... << words);
    throw FileError(status, cause.str());
}

void check_is_a_file(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        refuse(FileStatus::missing, "there is no such file");
    }
    if (error) {
        refuse(FileStatus::missing, "it cannot be opened: ", error.message());
    }
    if (fs::is_directory(status)) {
        refuse(FileStatus::unsupported, "it is a folder, not an audio file");
    }
    if (!fs::is_regular_file(status)) {
        refuse(FileStatus::unsupported, "it is a pipe or a device, not an audio file");
    }
    if (fs::file_size(path, error) == 0) {
        refuse(FileStatus::empty, "the file is empty");
    }
}

Sound open_sound(const std::filesystem::path& path, SF_INFO& info) {
    // sf_open() takes no path longer than 1,023 bytes.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        refuse(FileStatus::missing,
               "it cannot be opened: ", std::generic_category().message(errno));
    }
    static std::mutex mutex;  // libsndfile keeps the reason for a failure in a global
    const std::scoped_lock lock(mutex);
    Sound sound(sf_open_fd(descriptor, SFM_READ, &info, SF_TRUE), sf_close);
    if (sound) {
        return sound;
    }
    const int error = sf_error(nullptr);
    const std::string reason = sf_strerror(nullptr);
    if (error == SF_ERR_UNSUPPORTED_ENCODING || reason.contains("unimplemented")) {
        refuse(FileStatus::unsupported, "its sample size or compression is not supported");
    }
    if (error == SF_ERR_UNRECOGNISED_FORMAT) {
        refuse(FileStatus::unsupported,
               "it is not in a supported audio format, such as WAV, AIFF or FLAC");
    }
    refuse(FileStatus::damaged, "its header is damaged or cut short: ", reason);
}

bool states_its_length(const SF_INFO& info) { return info.frames != SF_COUNT_MAX; }

void check_length(sf_count_t frames, const SF_INFO& info, const AudioLimits& limits) {
    if (static_cast<double>(frames) > limits.seconds * info.samplerate) {
        refuse(FileStatus::too_large, "it is longer than the limit of ", limits.seconds, " s");
    }
}

void check_header(SNDFILE* sound, const SF_INFO& info, const AudioLimits& limits) {
    if (info.channels > limits.channels) {
        refuse(FileStatus::unsupported, "it has ", info.channels, " channels, and the limit is ",
               limits.channels);
    }
    if (info.samplerate < lowest_rate || info.samplerate > highest_rate) {
        refuse(FileStatus::unsupported, "its sample rate of ", info.samplerate,
               " Hz is not between ", lowest_rate, " and ", highest_rate, " Hz");
    }
    if (lacks_its_end(sound)) {
        refuse(FileStatus::damaged, "it is truncated: it holds less audio than its header says");
    }
    if (states_its_length(info)) {
        check_length(info.frames, info, limits);
    }
}

bool ended_early(sf_count_t frames_read, const SF_INFO& info) {
    const int container = info.format & SF_FORMAT_TYPEMASK;
    if (!states_its_length(info)) {
        return container == SF_FORMAT_OGG;  // whose length stands on its last page
    }
    // An MP3's length can be an estimate.
    return frames_read < info.frames - (container == SF_FORMAT_MPEG ? info.frames / 10 : 0);
}

std::vector<std::vector<float>> read_channels(SNDFILE* sound, const SF_INFO& info,
                                              const AudioLimits& limits) {
    constexpr sf_count_t block_frames = 4096;
    std::vector<float> block(block_frames * info.channels);
    std::vector<std::vector<float>> channels(info.channels);
    sf_count_t total = 0;
    while (const sf_count_t frames = sf_readf_float(sound, block.data(), block_frames)) {
        if (sf_error(sound) != SF_ERR_NO_ERROR) {
            break;
        }
        check_length(total + frames, info, limits);
        if (!std::all_of(block.begin(), block.begin() + frames * info.channels,
                         [](float sample) { return std::abs(sample) <= largest_sample; })) {
            refuse(FileStatus::invalid, "it holds samples that are NaN, infinite or far too large");
        }
        for (int channel = 0; channel < info.channels; ++channel) {
            channels[channel].resize(total + frames);
            for (sf_count_t frame = 0; frame < frames; ++frame) {
                channels[channel][total + frame] = block[frame * info.channels + channel];
            }
        }
        total += frames;
    }
    if (sf_error(sound) != SF_ERR_NO_ERROR || ended_early(total, info)) {
        refuse(FileStatus::damaged, "it is truncated or damaged after ", total, " frames");
    }
    if (total == 0) {
        refuse(FileStatus::empty, "it holds no audio");
    }
    return channels;
}

void read_instrument(SNDFILE* sound, AudioFile& file) {
    SF_INSTRUMENT instrument{};
    if (sf_command(sound, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) != SF_TRUE) {
        return;
    }
    if (const int note = static_cast<unsigned char>(instrument.basenote); note < 128) {
        file.root_note = note;
    }
    const auto& loop = instrument.loops[0];
    const std::size_t end = std::min<std::size_t>(loop.end, file.frames());
    if (instrument.loop_count > 0 && loop.mode != SF_LOOP_NONE && loop.start < end) {
        file.loop = {loop.start, end};
    }
}

}  // namespace

AudioFile read_audio_file(const std::filesystem::path& path, const AudioLimits& limits) {
    check_is_a_file(path);
    SF_INFO info{};
    const Sound sound = open_sound(path, info);
    check_header(sound.get(), info, limits);
    AudioFile file;
    file.channels = read_channels(sound.get(), info, limits);
    file.rate = info.samplerate;
    file.b_format =
        sf_command(sound.get(), SFC_WAVEX_GET_AMBISONIC, nullptr, 0) == SF_AMBISONIC_B_FORMAT;
    read_instrument(sound.get(), file);
    return file;
}

}  // namespace heddle
