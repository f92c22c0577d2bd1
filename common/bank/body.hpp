// A model played by up to 4,096 resonators.
//
// Designing a resonator costs as much as running it for a few ticks, so a change starts a round
// that retunes a slice of them after each tick. Rounds follow each other until all have settled.
#pragma once

#include "common/bank/retuning.hpp"
#include "common/bank/silence.hpp"

namespace heddle::bank {

class Body {
public:
    struct Memory {
        Group groups[max_groups];
        Roles roles[max_groups];
        Voices voices;
        BusTally::Totals totals;
    };

    // Starts from silence, with every resonator at its target.
    HEDDLE_DSP_OUTLINED void start(const Context& context, Memory& memory) {
        HEDDLE_NO_UNROLL
        for (int group = 0; group < max_groups; ++group) {
            make_idle(memory.groups[group], memory.roles[group]);
        }
        status_ = Status{};
        do {
            retune_slice(context, memory, true);
        } while (status_.value.next_group != 0);
        once([&] { status_.value.drive = status_.value.wanted_drive; });
    }

    HEDDLE_DSP void follow_controls(const Controls& controls) {
        if (controls.changed(control::model, control::voices)) {
            // Turning the pitch takes the bank back from a chord that is no longer held.
            const bool unkeyed = controls[control::midi] == 0 ||
                                 (controls.changed(control::pitch) && keys_.released());
            keys_.keep(unkeyed ? 0 : polyphony(controls));
            ask_for_round();
        }
    }

    HEDDLE_DSP void receive(const Controls& controls, MidiMessage message) {
        if (controls[control::midi] != 0 && keys_.receive(message, polyphony(controls))) {
            ask_for_round();
        }
    }

    HEDDLE_DSP void process(const Span& span, Memory& memory, float (*output)[max_span_frames]) {
        Status status = status_;
        for (int first = 0; first < span.ticks;) {
            const int due = ticks_to_check(span, first);
            const bool retuning = status.retuning();
            const int ticks = retuning ? 1 : min(span.ticks - first, due);
            const bool ends_in_silence = read_input(span, status, first, ticks);
            play(span, memory, status.sounding ? status.groups : 0, first, ticks, output);
            first += ticks;
            // A round also stops the resonators that have died away.
            if (ticks == due && ends_in_silence && status.sounding) {
                status.round_wanted = true;
            }
            if (retuning && !span.preview) {
                status_ = status;
                retune_slice(span, memory, false);
                status = status_;
            }
        }
        status_ = status;
    }

    HEDDLE_DSP_INLINE bool at_rest() const {
        const Status status = status_;
        return !status.sounding && !status.retuning() && status.drive == status.wanted_drive;
    }

private:
    // A round lasts as long at any rate.
    static HEDDLE_DSP_INLINE int slice_groups(float rate) {
        return to_int(16 * 48000 / rate + 0.5F);
    }

    struct Status {
        int groups;  // the rest are idle
        float drive, wanted_drive;
        Input input;
        bool sounding, round_wanted;
        // The round in progress, and what it has found so far.
        bool found_sounding;
        int next_group, found_groups;
        float found_loudness;

        HEDDLE_DSP_INLINE bool retuning() const { return round_wanted || next_group != 0; }
    };

    static HEDDLE_DSP_INLINE int polyphony(const Controls& controls) {
        return min(controls.whole(control::voices), controls.whole(control::filters));
    }

    HEDDLE_DSP void ask_for_round() {
        once([&] { status_.value.round_wanted = true; });
    }

    HEDDLE_DSP_OUTLINED void retune_slice(const Context& context, Memory& memory, bool at_once) {
        Status status = status_;
        if (status.next_group == 0) {
            memory.voices.update(context, keys_);
            status.round_wanted = false;
            status.found_sounding = status.input.value != 0 || status.input.slope != 0;
            status.found_groups = 0;
            status.found_loudness = 0;
        }
        const int filters = context.controls.whole(control::filters);
        const int groups = max(status.groups, (filters + lane_count - 1) / lane_count);
        const auto rate = static_cast<float>(context.rate);
        const int slice = slice_groups(rate);
        const Pace pace(rate, to_real((groups + slice - 1) / slice * tick_frames), at_once);
        const int end = min(status.next_group + slice, groups);
        const Timbre timbre(context, memory.voices.model);
        Floats loudness = 0;
        Mask unsettled{};
        Mask sounding{};
        Ints groups_in_use = status.found_groups;
        HEDDLE_NO_UNROLL
        for (int group = status.next_group; group < end; ++group) {
            const Targets targets = design(timbre, seat(memory.voices, filters, group));
            const Progress progress =
                retune(memory.groups[group], memory.roles[group], targets, pace, status.input);
            loudness += targets.loudness;
            unsettled = unsettled | progress.unsettled;
            sounding = sounding | progress.sounding;
            groups_in_use = select(progress.in_use, Ints(group + 1), groups_in_use);
        }
        status.round_wanted |= any(unsettled);
        status.found_sounding |= any(sounding);
        status.found_groups = highest(groups_in_use);
        status.found_loudness += sum(loudness);
        status.groups = max(status.groups, status.found_groups);
        status.next_group = end < groups ? end : 0;
        if (status.next_group == 0) {
            status.groups = status.found_groups;
            status.sounding = status.found_sounding;
            if (status.found_loudness > 0) {
                status.wanted_drive = sqrt(passed_hertz / status.found_loudness);
            }
        }
        status_ = status;
    }

    // Leaves the resonators' input in the scratch. Returns whether its last tick is silent.
    static HEDDLE_DSP_INLINE bool read_input(const Span& span, Status& status, int first,
                                             int ticks) {
        // It makes up for the resonators' gains, so it must fall before they rise and rise after.
        const float seconds = glide_seconds * (status.wanted_drive < status.drive ? 0.5F : 3.0F);
        const float glide = tick_frames / (seconds * static_cast<float>(span.rate));
        bool heard = false;
        sync_lanes();
        HEDDLE_NO_UNROLL
        for (int tick = 0; tick < ticks; ++tick) {
            const int frame = (first + tick) * tick_frames;
            const Floats mid =
                (load(span.work.input[0] + frame) + load(span.work.input[1] + frame)) * 0.5F;
            const float before = status.drive;
            status.drive = lerp(before, status.wanted_drive, glide);
            store(span.work.scratch + tick * tick_frames,
                  mid * lerp(Floats(before), Floats(status.drive), tick_progress()));
            heard = any(mid != 0.0F);
            status.sounding |= heard;
            status.found_sounding |= heard;
            status.drive = status.sounding ? status.drive : status.wanted_drive;
        }
        sync_lanes();
        const float* end = span.work.scratch + ticks * tick_frames;
        status.input = {end[-1], end[-1] - end[-2]};
        return !heard;
    }

    static HEDDLE_DSP_INLINE void play(const Span& span, Memory& memory, int groups, int first,
                                       int ticks, float (*output)[max_span_frames]) {
        BusTally tally(memory.totals, ticks * tick_frames);
        ring(memory.groups, groups, span.work.scratch, tally, span.preview);
        tally.finish();

        // Buses 1 and 2 move apart at constant power. The first partial stays in the middle.
        const Floats angle = fma(span.controls.ramp(control::spread), 1.0F / 800, 0.125F);
        const Floats near = sin_turns(angle) * std::numbers::sqrt2_v<float>;
        const Floats far = cos_turns(angle) * std::numbers::sqrt2_v<float>;
        HEDDLE_NO_UNROLL
        for (int tick = 0; tick < ticks; ++tick) {
            const auto bus = [&](int index) { return tally.total(tick * tick_frames, 0, index); };
            const Floats middle = bus(0) + bus(3);
            const Floats left = bus(1);
            const Floats right = bus(2);
            const int frame = (first + tick) * tick_frames;
            store(output[0] + frame, fma(left, near, fma(right, far, middle)));
            store(output[1] + frame, fma(left, far, fma(right, near, middle)));
        }
    }

    Keys keys_;
    Uniform<Status> status_;
};

}  // namespace heddle::bank
