// Ways to drive the strip and to read its gain, shared by its tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

#define EACH_RATE GENERATE(44100.0, 48000.0, 96000.0, 192000.0)

namespace heddle::test {

// Where both name a control, `changes` wins.
inline Values with(const Values& values, Values changes) {
    changes.insert(values.begin(), values.end());
    return changes;
}

// Long blocks keep the tests quick on devices that have a round trip.
inline Rig strip_rig(const Values& values, double rate, const std::string& name = "strip") {
    return {name, values, host::Options{.rate = rate, .period = 2048}};
}
inline Audio through_strip(const Values& values, const Audio& input, double rate) {
    return strip_rig(values, rate).render(input);
}

struct Step {
    double seconds, level_db;
};

// A tone whose peak level goes through `steps`. At 0 Hz it is a steady voltage, which has no ripple
// to blur a time.
inline Channel stepped(const std::vector<Step>& steps, double hz, double rate) {
    Channel tone;
    for (const Step& step : steps) {
        const double level = from_db(step.level_db);
        for (std::size_t left = frames_in(step.seconds, rate); left > 0; --left) {
            tone.push_back(level * std::cos(2 * std::numbers::pi * hz * tone.size() / rate));
        }
    }
    return tone;
}

// The gain over the 10 ms that end at `seconds`.
inline double gain_db_at(const Channel& input, const Channel& output, double seconds, double rate) {
    const std::size_t frames = frames_in(0.01, rate);
    const std::size_t first = frames_in(seconds, rate) - frames;
    return to_db(rms(std::span(output).subspan(first, frames)) /
                 rms(std::span(input).subspan(first, frames)));
}

// The time from `seconds` until the gain first crosses `gain_db`, on a signal with no zeros.
inline double ms_to_cross(const Channel& input, const Channel& output, double seconds,
                          double gain_db, double rate) {
    const std::size_t start = frames_in(seconds, rate);
    const double gain = from_db(gain_db);
    const auto above = [&](std::size_t frame) { return output[frame] / input[frame] > gain; };
    for (std::size_t frame = start; frame < input.size(); ++frame) {
        if (above(frame) != above(start - 1)) {
            return 1000 * (frame - start + 0.5) / rate;
        }
    }
    return INFINITY;
}

// The share of a step that a one-pole makes in its time constant.
inline const double one_time_constant = 1 - std::exp(-1.0);

// Every filter at work, and nothing else.
inline const Values all_filters{
    {"hp_on", 1},          {"hp_freq", 20},        {"hp_slope", 1},  {"lp_on", 1},
    {"lp_freq", 18000},    {"lp_slope", 1},        {"eq1_freq", 40}, {"eq1_gain", 6},
    {"eq1_q", 4},          {"eq2_freq", 400},      {"eq2_gain", -4}, {"eq3_freq", 1500},
    {"eq3_gain", 5},       {"eq4_freq", 12000},    {"eq4_gain", -3}, {"low_shelf_freq", 60},
    {"low_shelf_gain", 4}, {"high_shelf_gain", -4}};

inline const Values all_stages = with(all_filters, {{"gate_on", 1},
                                                    {"gate_threshold", -20},
                                                    {"gate_key_filter", 1},
                                                    {"eq3_dynamic", 1},
                                                    {"comp_on", 1},
                                                    {"comp_release", 20},
                                                    {"comp_auto_release", 1},
                                                    {"comp_detector", 1},
                                                    {"sat_on", 1},
                                                    {"gain", 12},
                                                    {"limit_on", 1}});

}  // namespace heddle::test
