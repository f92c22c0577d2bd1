#pragma once

#include "common/voices/parameters.hpp"

namespace heddle::sampler {

inline constexpr int segment_count = 128;
inline constexpr int segment_samples = 128;
inline constexpr int memory_samples = segment_count * segment_samples;
inline constexpr int harmonic_count = 32;
inline constexpr float lowest_sample_rate = 4000;

enum class Source { eight_bit, clean, harmonics };
enum class Loop { automatic, off, forward, back_and_forth };

inline constexpr std::string_view source_names[] = {"8-bit", "Clean", "Harmonics"};
inline constexpr std::string_view loop_names[] = {"Auto", "Off", "Forward", "Back and forth"};

// The harmonics do not glide, since the memory fades from one version to the next.
#define HEDDLE_HARMONIC(number, level)                           \
    {.symbol = "h" #number,                                      \
     .name = "Harmonic " #number,                                \
     .group = "Harmonics",                                       \
     .unit = Unit::percent,                                      \
     .maximum = 100,                                             \
     .initial = (level),                                         \
     .help = "The level of this harmonic, before its envelope.", \
     .glide_ms = 0}

// clang-format off
inline constexpr Parameter parameters[] = {
    {.symbol = "source", .name = "Source", .group = "Sample", .scale = Scale::choice, .maximum = 2,
     .help = "How the file is played, if at all. With no file, the harmonics always sound.",
     .labels = source_names, .reloads_file = true},
    {.symbol = "sample_rate", .name = "Sample rate", .group = "Sample", .scale = Scale::logarithmic,
     .unit = Unit::hz, .minimum = lowest_sample_rate, .maximum = 48000, .initial = 24000,
     .help = "The rate of the 8-bit memory. A lower one holds more of the file, and is rougher.",
     .reloads_file = true},
    {.symbol = "root", .name = "Root note", .group = "Sample", .scale = Scale::integer,
     .unit = Unit::midi_note, .maximum = 127, .initial = 60,
     .help = "The key that plays the file at its own pitch."},
    {.symbol = "file_root", .name = "Root from file", .group = "Sample", .scale = Scale::toggle,
     .initial = 1, .help = "Takes the root note from the file, when it names one.", .glide_ms = 0},
    {.symbol = "start", .name = "Start", .group = "Sample", .scale = Scale::integer, .minimum = 1,
     .maximum = segment_count, .initial = 1, .help = "The segment at which a note begins."},
    {.symbol = "loop", .name = "Loop", .group = "Sample", .scale = Scale::choice, .maximum = 3,
     .help = "Auto plays a file's own loop, if it has one, and the harmonics back and forth.",
     .labels = loop_names},
    {.symbol = "loop_start", .name = "Loop start", .group = "Sample", .scale = Scale::integer,
     .minimum = 1, .maximum = segment_count, .initial = 33, .help = "The loop's first segment."},
    {.symbol = "loop_end", .name = "Loop end", .group = "Sample", .scale = Scale::integer,
     .minimum = 1, .maximum = segment_count, .initial = segment_count,
     .help = "The loop's last segment."},

    {.symbol = "cutoff", .name = "Cutoff", .group = "Filter", .scale = Scale::logarithmic,
     .unit = Unit::hz, .minimum = 100, .maximum = 100000, .initial = 12000,
     .help = "The low-pass at the root note. It follows the pitch, and Clean has none."},
    {.symbol = "resonance", .name = "Resonance", .group = "Filter",
     .help = "At 0 the response is flat, and at 1 it has a peak of 15 dB."},

    {.symbol = "attack", .name = "Attack", .group = "Envelope", .scale = Scale::logarithmic,
     .unit = Unit::ms, .minimum = 0.1F, .maximum = 10000, .initial = 1,
     .help = "How long a note takes to reach its full level."},
    {.symbol = "decay", .name = "Decay", .group = "Envelope", .scale = Scale::logarithmic,
     .unit = Unit::ms, .minimum = 5, .maximum = 30000, .initial = 2000,
     .help = "How long it then takes to come within 60 dB of the sustain."},
    {.symbol = "sustain", .name = "Sustain", .group = "Envelope", .unit = Unit::percent,
     .maximum = 100, .initial = 100, .help = "The level at which a held note stays."},
    {.symbol = "release", .name = "Release", .group = "Envelope", .scale = Scale::logarithmic,
     .unit = Unit::ms, .minimum = 5, .maximum = 30000, .initial = 500,
     .help = "How long a released note takes to fall by 60 dB."},

    {.symbol = "transpose", .name = "Transpose", .group = "Pitch", .scale = Scale::integer,
     .unit = Unit::semitones, .minimum = -36, .maximum = 36, .help = "Moves every note."},
    {.symbol = "tune", .name = "Tune", .group = "Pitch", .unit = Unit::cents, .minimum = -100,
     .maximum = 100, .help = "Fine tuning."},
    {.symbol = "vibrato", .name = "Vibrato", .group = "Pitch", .unit = Unit::cents, .maximum = 200,
     .help = "How far the pitch swings each way."},
    {.symbol = "vibrato_rate", .name = "Vibrato rate", .group = "Pitch",
     .scale = Scale::logarithmic, .unit = Unit::hz, .minimum = 0.1F, .maximum = 20, .initial = 5.5F,
     .help = "Its speed. Each note has its own cycle."},
    {.symbol = "vibrato_rise", .name = "Vibrato rise", .group = "Pitch", .unit = Unit::ms,
     .maximum = 5000, .initial = 500, .help = "How long it takes to reach its depth in each note."},

    {.symbol = "velocity_level", .name = "Velocity to level", .group = "Expression",
     .unit = Unit::percent, .maximum = 100, .initial = 80,
     .help = "At 100 the level follows the square of the velocity."},
    {.symbol = "velocity_cutoff", .name = "Velocity to cutoff", .group = "Expression",
     .unit = Unit::semitones, .maximum = 72, .initial = 12,
     .help = "How far the softest note lowers the cutoff."},
    {.symbol = "wheel_vibrato", .name = "Wheel to vibrato", .group = "Expression",
     .unit = Unit::cents, .maximum = 200, .initial = 50,
     .help = "What the mod wheel adds to the vibrato, with no rise."},
    {.symbol = "pressure_level", .name = "Pressure to level", .group = "Expression",
     .unit = Unit::db, .maximum = 12, .initial = 3,
     .help = "How much louder channel or key pressure makes a note."},
    {.symbol = "pressure_cutoff", .name = "Pressure to cutoff", .group = "Expression",
     .unit = Unit::semitones, .minimum = -60, .maximum = 60, .initial = 12,
     .help = "How far pressure moves the cutoff."},
    {.symbol = "timbre_cutoff", .name = "Timbre to cutoff", .group = "Expression",
     .unit = Unit::semitones, .minimum = -60, .maximum = 60, .initial = 36,
     .help = "How far controller 74, MPE's slide, moves the cutoff each way."},

    voices::parameter::mode,
    voices::parameter::voices,
    voices::parameter::priority,
    voices::parameter::glide,
    voices::parameter::bend_range,
    voices::parameter::mpe,

    {.symbol = "unison", .name = "Unison", .group = "Voice", .scale = Scale::integer, .minimum = 1,
     .maximum = 8, .initial = 1, .help = "How many voices a note takes."},
    {.symbol = "unison_detune", .name = "Unison detune", .group = "Voice", .unit = Unit::cents,
     .maximum = 100, .initial = 8, .help = "How far the outer two are out of tune."},
    {.symbol = "spread", .name = "Stereo spread", .group = "Voice", .unit = Unit::percent,
     .maximum = 100, .help = "Pans a note's voices apart, or single voices from note to note."},
    {.symbol = "volume", .name = "Volume", .group = "Voice", .unit = Unit::db, .minimum = -60,
     .maximum = 12, .initial = -6, .help = "At 0 the hardest note plays a file at its own level."},

    {.symbol = "bloom", .name = "Bloom", .group = "Harmonic envelopes", .unit = Unit::percent,
     .maximum = 100, .initial = 20,
     .help = "The share of the memory over which harmonic 32 rises. Lower ones rise sooner.",
     .glide_ms = 0},
    {.symbol = "fade", .name = "Fade", .group = "Harmonic envelopes", .unit = Unit::db,
     .maximum = 48, .help = "How far every harmonic falls from the first segment to the last.",
     .glide_ms = 0},
    {.symbol = "damping", .name = "Damping", .group = "Harmonic envelopes", .unit = Unit::db,
     .maximum = 48, .initial = 1, .help = "How much further each octave of harmonics falls.",
     .glide_ms = 0},
    {.symbol = "shimmer", .name = "Shimmer", .group = "Harmonic envelopes", .unit = Unit::percent,
     .maximum = 100, .initial = 50, .help = "Makes each harmonic swell and sink at its own pace.",
     .glide_ms = 0},

    // A sung "ah" at middle C.
    HEDDLE_HARMONIC(1, 100), HEDDLE_HARMONIC(2, 60), HEDDLE_HARMONIC(3, 72), HEDDLE_HARMONIC(4, 56),
    HEDDLE_HARMONIC(5, 24), HEDDLE_HARMONIC(6, 12), HEDDLE_HARMONIC(7, 8), HEDDLE_HARMONIC(8, 8),
    HEDDLE_HARMONIC(9, 12), HEDDLE_HARMONIC(10, 19), HEDDLE_HARMONIC(11, 18),
    HEDDLE_HARMONIC(12, 13), HEDDLE_HARMONIC(13, 10), HEDDLE_HARMONIC(14, 7),
    HEDDLE_HARMONIC(15, 4), HEDDLE_HARMONIC(16, 3), HEDDLE_HARMONIC(17, 3), HEDDLE_HARMONIC(18, 4),
    HEDDLE_HARMONIC(19, 3), HEDDLE_HARMONIC(20, 2), HEDDLE_HARMONIC(21, 2), HEDDLE_HARMONIC(22, 2),
    HEDDLE_HARMONIC(23, 2), HEDDLE_HARMONIC(24, 2), HEDDLE_HARMONIC(25, 2), HEDDLE_HARMONIC(26, 2),
    HEDDLE_HARMONIC(27, 2), HEDDLE_HARMONIC(28, 2), HEDDLE_HARMONIC(29, 1), HEDDLE_HARMONIC(30, 1),
    HEDDLE_HARMONIC(31, 1), HEDDLE_HARMONIC(32, 1),
};
// clang-format on

#undef HEDDLE_HARMONIC

}  // namespace heddle::sampler
