#include "tools/command/render/sound_writer.hpp"

#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

struct Container {
    std::string_view extension;
    int type;
    int best_encoding;
};

// RF64 is written as plain WAV for as long as that fits, which is up to 4 GiB.
constexpr Container containers[] = {
    {".wav", SF_FORMAT_RF64, SF_FORMAT_FLOAT}, {".w64", SF_FORMAT_W64, SF_FORMAT_FLOAT},
    {".caf", SF_FORMAT_CAF, SF_FORMAT_FLOAT},  {".aiff", SF_FORMAT_AIFF, SF_FORMAT_FLOAT},
    {".aif", SF_FORMAT_AIFF, SF_FORMAT_FLOAT}, {".flac", SF_FORMAT_FLAC, SF_FORMAT_PCM_24},
    {".ogg", SF_FORMAT_OGG, SF_FORMAT_VORBIS},
};

constexpr int64_t most_aiff_bytes =
    INT32_MAX - 4096;  // its sizes are signed, and there is a header

}  // namespace

OutputFormat OutputFormat::choose(const std::filesystem::path& path, const std::string& bits) {
    const std::string extension = lower_case(path.extension().string());
    const auto* container = std::ranges::find(containers, extension, &Container::extension);
    if (container == std::end(containers)) {
        std::string known;
        for (const Container& each : containers) {
            append_item(known, each.extension);
        }
        fail(
            "cannot tell which format to write {} in: its name must end in one of {}, or in / for "
            "a folder",
            path.string(), known);
    }
    const int encoding = bits == "16"      ? SF_FORMAT_PCM_16
                         : bits == "24"    ? SF_FORMAT_PCM_24
                         : bits == "float" ? SF_FORMAT_FLOAT
                                           : container->best_encoding;
    const SF_INFO example{0, 48000, 2, container->type | encoding, 0, 0};
    if (!sf_format_check(&example)) {
        fail("a {} file cannot be written with --bits {}", extension, bits);
    }
    return {example.format, encoding == SF_FORMAT_PCM_16   ? 16
                            : encoding == SF_FORMAT_PCM_24 ? 24
                                                           : 0};
}

SoundWriter::SoundWriter(const Output& output, int rate, int channels)
    : name_(output.name),
      format_(output.format),
      channels_(channels),
      pending_(output.path, output.may_replace) {
    SF_INFO info{0, rate, channels, format_.sndfile_format, 0, 0};
    const std::scoped_lock lock(sound_file_opening);
    file_.reset(sf_open_fd(pending_.descriptor(), SFM_WRITE, &info, SF_FALSE));
    if (!file_) {
        fail("cannot write {} with {} at {} Hz: {}", name_, counted(channels, "channel"), rate,
             sf_strerror(nullptr));
    }
    if ((format_.sndfile_format & SF_FORMAT_TYPEMASK) == SF_FORMAT_RF64) {
        sf_command(file_.get(), SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE);
    }
}

void SoundWriter::check_room_for(int64_t frames) const {
    const int sample_bytes = format_.integer_bits > 0 ? format_.integer_bits / 8 : 4;
    if ((format_.sndfile_format & SF_FORMAT_TYPEMASK) == SF_FORMAT_AIFF &&
        frames > most_aiff_bytes / (sample_bytes * channels_)) {
        fail("{} would pass the 2 GiB that AIFF holds; write a .wav file", name_);
    }
}

void SoundWriter::write(std::span<const float> interleaved) {
    const auto samples = static_cast<sf_count_t>(interleaved.size());
    frames_ += samples / channels_;
    check_room_for(frames_);
    peak_ = std::max(peak_, peak_of(interleaved));
    sf_count_t written = 0;
    if (format_.integer_bits == 0) {
        written = sf_write_float(file_.get(), interleaved.data(), samples);
    } else {
        // libsndfile's own conversion either wraps or, when it clips, rounds downward.
        const auto full_scale = static_cast<float>(1 << (format_.integer_bits - 1));
        const int32_t step = 1 << (32 - format_.integer_bits);
        integers_.resize(samples);
        std::ranges::transform(interleaved, integers_.begin(), [=](float sample) {
            const float level = std::clamp(sample * full_scale, -full_scale, full_scale - 1);
            return static_cast<int32_t>(std::rint(level)) * step;
        });
        written = sf_write_int(file_.get(), integers_.data(), samples);
    }
    if (written != samples || sf_error(file_.get()) != SF_ERR_NO_ERROR) {
        fail("cannot write {}: {}", name_, sf_strerror(file_.get()));
    }
}

void SoundWriter::commit() {
    // An encoder writes its last block on closing, and a failure there shows only in errno.
    errno = 0;
    const int error = sf_close(file_.release());
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) {
        fail("cannot write {}: {}", name_, std::generic_category().message(errno));
    }
    if (error != SF_ERR_NO_ERROR) {
        fail("cannot write {}: {}", name_, sf_error_number(error));
    }
    pending_.commit();
    if (peak_ > 1) {
        warn(std::format("{} {}: it peaks at {:+.2f} dBFS; lower the gain by that much", name_,
                         format_.integer_bits > 0 ? "is clipped" : "will clip when played",
                         20 * std::log10(peak_)));
    }
}

}  // namespace heddle::command
