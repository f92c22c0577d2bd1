// Plays MIDI through the ladder, and listens to the notes.
#pragma once

#include <cstdint>

#include "tests/support/rig.hpp"

namespace heddle::test {

// Channels count from 0. The numbers are written out here, apart from the plugins' own.
struct Message {
    double seconds;
    int status, data1, data2;
};
using Score = std::vector<Message>;

inline Message on(double seconds, int note, int velocity = 127, int channel = 0) {
    return {seconds, 0x90 + channel, note, velocity};
}
inline Message off(double seconds, int note, int channel = 0) {
    return {seconds, 0x80 + channel, note, 64};
}
inline Message cc(double seconds, int number, int value, int channel = 0) {
    return {seconds, 0xb0 + channel, number, value};
}
inline Message pedal(double seconds, bool down, int channel = 0) {
    return cc(seconds, 64, down ? 127 : 0, channel);
}
inline Message bend(double seconds, int from_centre, int channel = 0) {
    return {seconds, 0xe0 + channel, (from_centre + 8192) % 128, (from_centre + 8192) / 128};
}
inline Score rpn(int number, int coarse, int channel = 0) {
    return {cc(0, 101, 0, channel), cc(0, 100, number, channel), cc(0, 6, coarse, channel)};
}
Score operator+(Score first, const Score& second);

// One triangle with nothing done to it, and then `changes`.
Values plain(const Values& changes = {});

struct Take {
    Audio audio;
    double rate;

    std::span<const float> part(double from, double to, int channel = 0) const;
    // The amplitude of the sine at one frequency. Those 5 / (to - from) away count for nothing.
    double level(double hz, double from, double to, int channel = 0) const;
    // From the rising zero crossings.
    double pitch(double from, double to) const;
    double peak(double from, double to) const;
    // The largest second difference, which a smooth low tone keeps small and a click does not.
    double roughness(double from, double to) const;
    // Those of `notes` whose fundamental is above -50 dBFS.
    std::vector<int> heard(const std::vector<int>& notes, double from, double to) const;
};

Take play(Rig& rig, const Score& score, double seconds, double rate = usual_rate,
          const std::vector<Change>& changes = {});
Take play(const Values& values, const Score& score, double seconds, double rate = usual_rate,
          const std::vector<Change>& changes = {});

double hz_of(double note);
double note_of(double hz);
// Nuttall's window, with a sum of 2 so that a sine's bin is its amplitude.
Channel windowed(std::span<const float> samples);

}  // namespace heddle::test
