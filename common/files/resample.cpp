#include "common/files/resample.hpp"

#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <string>

#include "common/plugin/file.hpp"

namespace heddle {

std::vector<float> resample(std::span<const float> samples, double from_rate, double to_rate,
                            FilterPhase phase) {
    if (from_rate == to_rate || samples.empty()) {
        return {samples.begin(), samples.end()};
    }
    const double frames = static_cast<double>(samples.size()) * to_rate / from_rate;
    std::vector<float> result(std::max(1L, std::lround(frames)));
    const soxr_quality_spec_t quality = soxr_quality_spec(
        SOXR_HQ | (phase == FilterPhase::linear ? SOXR_LINEAR_PHASE : SOXR_MINIMUM_PHASE), 0);
    static std::mutex mutex;  // soxr grows global tables, which only some of its builds guard
    const std::scoped_lock lock(mutex);
    if (const soxr_error_t error =
            soxr_oneshot(from_rate, to_rate, 1, samples.data(), samples.size(), nullptr,
                         result.data(), result.size(), nullptr, nullptr, &quality, nullptr)) {
        throw FileError(FileStatus::unsupported, std::string("it cannot be resampled: ") + error);
    }
    return result;
}

}  // namespace heddle
