#include "common/convolver/response.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/convolver/change_rate.hpp"
#include "common/convolver/description.hpp"
#include "common/convolver/loudness.hpp"
#include "common/convolver/plan.hpp"
#include "common/files/audio_file.hpp"
#include "common/plugin/file.hpp"

namespace heddle::convolver {
namespace {

// Two cardioids, 60 degrees to each side. The channels are Furse-Malham: W is 3 dB down.
Response decode_b_format(const Response& wxy) {
    Response stereo(channels, std::vector<float>(wxy[0].size()));
    for (std::size_t frame = 0; frame < wxy[0].size(); ++frame) {
        const float mid = std::numbers::sqrt2_v<float> / 2 * wxy[0][frame] + wxy[1][frame] / 4;
        const float side = std::numbers::sqrt3_v<float> / 4 * wxy[2][frame];
        stereo[left_to_left][frame] = mid + side;
        stereo[right_to_right][frame] = mid - side;
    }
    return stereo;
}

Response arrange_paths(Response paths, Layout layout) {
    if (paths.size() > channels && layout == Layout::b_format) {
        return decode_b_format(paths);
    }
    if (paths.size() == 3) {
        throw FileError(FileStatus::unsupported,
                        "it has 3 channels, and a response has 1, 2 or 4 unless it is B-format");
    }
    if (paths.size() == max_paths && layout == Layout::by_input) {
        std::rotate(paths.begin() + 1, paths.end() - 1, paths.end());
    }
    if (paths.size() == channels && paths[0] == paths[1]) {
        paths.pop_back();  // the same sound for less work
    }
    return paths;
}

bool is_silent(const Response& response) {
    return std::ranges::all_of(response, [](const std::vector<float>& taps) {
        return std::ranges::all_of(taps, [](float tap) { return tap == 0; });
    });
}

// A raised cosine over the first `frames` of the `size` taps from `first`.
template <class Iterator>
void fade_up(const Iterator& first, double size, double frames) {
    for (int frame = 0; frame < std::min(frames, size); ++frame) {
        const double turn = std::min((frame + 0.5) / frames, 1.0);
        first[frame] *= static_cast<float>((1 - std::cos(std::numbers::pi * turn)) / 2);
    }
}

void edit(std::vector<float>& taps, const Settings& settings, double rate) {
    const long start = std::min(std::lround(settings[control::trim_start] * rate / 1000),
                                static_cast<long>(taps.size()));
    taps.erase(taps.begin(), taps.begin() + start);
    const double size =
        std::ceil(static_cast<double>(taps.size()) * (100.0 - settings[control::trim_end]) / 100);
    taps.resize(static_cast<std::size_t>(size));
    fade_up(taps.begin(), size, std::round(settings[control::fade_in] * rate / 1000));
    fade_up(taps.rbegin(), size, std::round(size * settings[control::fade_out] / 100));
    if (settings[control::reverse] > 0) {
        std::ranges::reverse(taps);
    }
}

void normalise(Response& response, double rate) {
    // Below this, a response is rounding noise that no gain should bring up.
    constexpr double least_power = 1e-20;
    const double gain = 1 / std::sqrt(std::max(pink_power(response, response, rate), least_power));
    for (std::vector<float>& taps : response) {
        for (float& tap : taps) {
            tap = static_cast<float>(tap * gain);
        }
    }
}

}  // namespace

Response load_response(const std::filesystem::path& path, const Settings& settings, double rate) {
    AudioFile file = read_audio_file(path, {max_seconds, max_paths});
    const auto layout = static_cast<Layout>(std::lround(settings[control::layout]));
    Response response =
        arrange_paths(std::move(file.channels), file.b_format ? Layout::b_format : layout);
    if (is_silent(response)) {
        throw FileError(FileStatus::empty, "it holds only silence");
    }
    for (std::vector<float>& taps : response) {
        edit(taps, settings, file.rate);
    }
    if (is_silent(response)) {
        throw FileError(FileStatus::empty, "the trim controls leave nothing of it");
    }
    change_rate(response, std::lround(file.rate),
                std::lround(rate * settings[control::stretch] / 100));
    if (settings[control::normalize] > 0) {
        normalise(response, rate);
    }
    return response;
}

}  // namespace heddle::convolver
