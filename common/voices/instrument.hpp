// Makes a Processor of a Sound, which need only say how 32 voices play some frames.
//
// Before a message takes effect, the voices play up to its frame. So every message is exact to the
// sample, and none has to be queued.
//
// A Sound lists the controls of common/voices/parameters.hpp in its `description`, and has:
//     static constexpr int frame_values;        see Mix
//     static constexpr size_t memory_bytes;     its own, at context.memory; a multiple of 128
//     struct Voices;                            nothing but Rows, since voices move between lanes
//     struct Shared;                            the rest of its state
//     static int unison(const Controls&);
//     static void retune(const Context&, Shared&);
//     static Mask play(const Context&, const Shared&, Voices&, const Stretch<frame_values>&);
//         returns the voices that have ended
//     static bool at_rest(const Shared&);
//     static void finish(const Context&, Shared&, const Mix<frame_values>*, int first);
//         ends each tick by writing 32 frames of work.output from `first`; the Mix is null if no
//         voice played
#pragma once

#include "common/plugin/processor.hpp"
#include "common/voices/keyboard.hpp"
#include "common/voices/stretch.hpp"

namespace heddle::voices {

template <class Sound>
struct Instrument {
    using Voices = Sound::Voices;

    static constexpr const Description& description = Sound::description;

    struct State {
        Keyboard<Voices> keyboard;
        Mix<Sound::frame_values> mix;
        Sound::Shared shared;
        Uniform<int> groups;  // in use; more than none if any voice has played in this tick
        Uniform<int> played;  // frames of this tick
    };

    // The voices are too large to copy for every preview, so they are not in the State. A preview
    // plays each group from a copy in one more.
    static constexpr std::size_t memory_bytes(double /*rate*/) {
        return Sound::memory_bytes + (max_groups + 1) * sizeof(Group<Voices>);
    }

    static HEDDLE_DSP void retune(const Context& context, State& state) {
        const Controls& controls = context.controls;
        constexpr Control bend_range = find("bend_range");
        constexpr Control mpe = find("mpe");
        if (context.clock == 0 || controls.changed(bend_range)) {
            state.keyboard.channels.set_bend_range(controls[bend_range]);
        }
        if (context.clock == 0 || controls.changed(mpe)) {
            state.keyboard.channels.set_lower_zone(controls[mpe] > 0);
        }
        state.keyboard.conform(pool(context, state), playing(controls));
        Sound::retune(context, state.shared);
    }

    static HEDDLE_DSP void receive(const Context& context, State& state, int offset,
                                   MidiMessage message) {
        if (offset > state.played) {
            play(context, state, offset, false);
            state.played = offset;
        }
        state.keyboard.receive(pool(context, state), playing(context.controls), message);
    }

    static HEDDLE_DSP void process(const Span& span, State& state) {
        for (int tick = 0; tick < span.ticks; ++tick) {
            const int first = tick * tick_frames;
            const Context context{span.controls, span.rate, span.clock + first, span.memory,
                                  span.work};
            const bool sounding = state.groups > 0;
            if (sounding) {
                play(context, state, tick_frames, span.preview);
                sync_lanes();
            }
            Sound::finish(context, state.shared, sounding ? &state.mix : nullptr, first);
            if (state.played != 0) {
                state.played = 0;
            }
            if (sounding && !span.preview) {
                sync_lanes();
                state.mix.clear();
                pool(context, state).compact();
            }
        }
    }

    static HEDDLE_DSP bool at_rest(const Context& /*context*/, const State& state) {
        return state.groups == 0 && state.played == 0 && Sound::at_rest(state.shared);
    }

    // Silences every voice without a click, as when what they play is about to go.
    static HEDDLE_DSP void fade_out(const Context& context, State& state) {
        pool(context, state).steal_down_to(0, 0);
    }

    static constexpr float fade_seconds = 0.005F;

private:
    // Hides the steps of 7-bit controllers.
    static constexpr float smoothing_half_life_seconds = 0.002F;

    static constexpr Control find(std::string_view symbol) {
        return find_control(Sound::description.parameters, symbol);
    }

    static HEDDLE_DSP_INLINE Pool<Voices> pool(const Context& context, State& state) {
        void* groups = static_cast<char*>(context.memory) + Sound::memory_bytes;
        return {static_cast<Group<Voices>*>(groups), state.groups};
    }

    static HEDDLE_DSP_INLINE Playing playing(const Controls& controls) {
        constexpr Control mode = find("mode");
        constexpr Control priority = find("priority");
        constexpr Control voices = find("voices");
        return {static_cast<Mode>(controls.whole(mode)),
                static_cast<Priority>(controls.whole(priority)), controls.whole(voices),
                Sound::unison(controls)};
    }

    static HEDDLE_DSP_OUTLINED void play(const Context& context, State& state, int end,
                                         bool preview) {
        constexpr Control glide = find("glide");
        const auto rate = static_cast<float>(context.rate);
        const Pace pace{1 / max(context.controls[glide] * 0.001F * rate, 1.0F),
                        1 / (smoothing_half_life_seconds * rate)};
        const int begin = state.played;
        Group<Voices>* const groups = pool(context, state).groups;
        HEDDLE_NO_UNROLL
        for (int index = 0, count = state.groups; index < count; ++index) {
            Group<Voices>& group = groups[preview ? max_groups : index];
            if (preview) {
                copy(group, groups[index]);
            }
            const Stretch<Sound::frame_values> stretch{
                group.notes.advance(state.keyboard.channels.effect(), pace, end - begin),
                group.notes,
                state.mix,
                begin,
                end,
                1 / (fade_seconds * rate)};
            const Mask ended = Sound::play(context, state.shared, group.voices, stretch);
            group.notes.free(ended | (group.notes.fade.load() == 0.0F));
        }
    }
};

}  // namespace heddle::voices
