// What the convolver should do, in double precision, and a short way to get one that is loaded.
#pragma once

#include "common/plugin/file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/rig.hpp"

namespace heddle::test {

inline constexpr double accurate_db = -100;

// Unlike the plugin's own default, `normalize` is off unless it is given.
class Convolver : public Rig {
public:
    explicit Convolver(const Values& values = {}, double rate = usual_rate);
    // The response is at the host's rate.
    Convolver(const Audio& response, const Values& values, double rate = usual_rate);

    FileStatus choose(const std::filesystem::path& file, const std::string& parameter = "file");
    // These two throw if the file is refused.
    void use(const std::filesystem::path& file, const std::string& parameter = "file");
    void use(const Audio& response, double rate, const std::string& parameter = "file");

    // For an impulse in both inputs, from rest.
    Audio impulse_response(std::size_t frames);
    // From now on, blocks have 0 to 300 frames.
    void split_at_random(unsigned seed);

private:
    TemporaryFolder folder_;
    int files_written_ = 0;
};

// `response` has one channel, two, or LL LR RL RR. The result is as long as the stereo `input`.
Audio convolve(const Audio& input, const Audio& response);

// The RMS of the difference, in decibels of the RMS of `expected`.
double error_db(const Audio& actual, const Audio& expected);

// Channel by channel, a * a_gain + b * b_gain.
Audio weighted_sum(const Audio& a, double a_gain, const Audio& b, double b_gain);
inline Audio scaled(const Audio& audio, double gain) { return weighted_sum(audio, gain, audio, 0); }
// The same length, but later.
Audio delayed(Audio audio, std::size_t frames);

inline double gain_db(const Channel& response, double hz, double rate) {
    return to_db(std::abs(response_at(response, hz, rate)));
}

}  // namespace heddle::test
