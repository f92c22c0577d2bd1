#pragma once

#include "common/dsp/half_band.hpp"
#include "common/sampler/clean_voice.hpp"
#include "common/sampler/eight_bit_voice.hpp"
#include "common/voices/instrument.hpp"

namespace heddle::sampler {

struct Sound {
    static constexpr const Description& description = sampler::description;
    static constexpr int frame_values = sampler::frame_values;
    static constexpr std::size_t memory_bytes = Harmonics::memory_bytes;

    struct Voices {
        Row<int> era;
        Routes routes;
        Expression::State expression;
        Amplifier::State amplifier;
        EightBitVoice::State eight_bit;
        CleanVoice::State clean;
    };

    // What the notes play. Each change begins a new era, and the notes of the last one fade.
    struct Library {
        const Recording* attached;
        const Recording *playing, *fading;  // null for the harmonics
        int era;
    };

    struct Shared {
        Harmonics harmonics;
        HalfBand output[2];
        Uniform<Library> library;
        Uniform<Patch> patch;
        Uniform<int> sounding;  // from the first note of this era until a tick with no voice
    };

    static HEDDLE_DSP_INLINE int unison(const Controls& controls) {
        return controls.whole(control::unison);
    }

    static HEDDLE_DSP void retune(const Context& context, Shared& shared) {
        once([&] { shared.patch.value = Patch::design(context, shared.library.value.playing); });
        shared.harmonics.watch(context);
    }

    static HEDDLE_DSP_INLINE Mask play(const Context& context, const Shared& shared, Voices& voices,
                                       const Stretch& stretch) {
        const voices::Performance& note = stretch.performance;
        const Patch& patch = shared.patch.value;
        const Library& library = shared.library.value;
        if (any(note.struck)) {
            assign(voices.era, note.started, library.era);
            voices.routes.take(patch.plan, note.struck);
        }
        const Expression expression(context.controls, patch, voices.routes, voices.expression,
                                    stretch);
        const Mask old = note.sounding & (voices.era.load() != library.era);
        Mask ended = old;
        HEDDLE_NO_UNROLL
        for (int age = any(old) ? 1 : 0; age >= 0; --age) {
            const Mask mine = age == 0 ? note.sounding & !old : old;
            const Pass pass{stretch, patch, voices.routes, expression, mine, age == 0};
            const Recording* file = age == 0 ? library.playing : library.fading;
            if (file != nullptr && file->source == Source::clean) {
                ended = run<CleanVoice>(voices, voices.clean, pass, *file);
            } else {
                const Memory memory = file != nullptr
                                          ? Memory{file->samples<Cell>(), {}, 0}
                                          : Memory{static_cast<const Cell*>(context.memory),
                                                   shared.harmonics.blend(), segment_samples - 1};
                ended = run<EightBitVoice>(voices, voices.eight_bit, pass, memory);
            }
        }
        return ended;
    }

    static HEDDLE_DSP void finish(const Context& context, Shared& shared,
                                  const voices::Mix<frame_values>* mix, int first) {
        const bool sounding = mix != nullptr;
        HEDDLE_NO_UNROLL
        for (int channel = 0; channel < 2; ++channel) {
            HalfBand& half_band = shared.output[channel];
            Floats output = 0.0F;
            if (sounding || !half_band.at_rest()) {
                const auto total = [&](int substep) {
                    return sounding ? mix->total(channel * most_substeps + substep) : 0.0F;
                };
                output = total(1);
                if (shared.patch.value.substeps > 1) {
                    output = half_band.halve(total(0), output);
                }
                output *= db_to_gain(context.controls.ramp(control::volume));
            }
            store(context.work.output[channel] + first, output);
        }
        if (shared.sounding != 0) {
            if (!sounding) {
                shared.sounding = 0;
            } else if (const Library library = shared.library; library.playing == nullptr) {
                shared.harmonics.update_gently(context, library.attached);
            }
        }
    }

    static HEDDLE_DSP bool at_rest(const Shared& shared) {
        return shared.sounding == 0 && shared.output[0].at_rest() && shared.output[1].at_rest();
    }

private:
    template <class Voice, class Source>
    static HEDDLE_DSP_INLINE Mask run(Voices& voices, Voice::State& state, const Pass& pass,
                                      const Source& source) {
        Voice voice(state, pass, source);
        const Mask ended = amplify(voices.amplifier, pass,
                                   [&](int frame, const Stereo& gain)
                                       HEDDLE_INLINED { return voice.next(frame, gain); });
        // The fade lets the filter ring out.
        pass.stretch.notes.lower(pass.mine & voices.routes.ran_out(voice.store(state, pass.mine)),
                                 +voices::stage::fading);
        return ended;
    }
};

struct Processor : voices::Instrument<Sound> {
    static_assert(fade_seconds < handover_seconds);

    // In silence the harmonics are left stale, however they move, until a note needs them.
    static HEDDLE_DSP void receive(const Context& context, State& state, int offset,
                                   MidiMessage message) {
        Sound::Shared& shared = state.shared;
        if (shared.sounding == 0 && (message.status & 0xf0) == midi::note_on) {
            if (const Sound::Library library = shared.library; library.playing == nullptr) {
                shared.harmonics.update_at_once(context, library.attached);
            }
            shared.sounding = 1;
        }
        Instrument::receive(context, state, offset, message);
    }

    static HEDDLE_DSP void attach(const Context& context, State& state, Attachment attachment) {
        Sound::Shared& shared = state.shared;
        const auto* file = static_cast<const Recording*>(attachment.data);
        const Recording* playing =
            file != nullptr && file->source != Source::harmonics ? file : nullptr;
        Sound::Library library = shared.library;
        library.attached = file;
        if (playing != library.playing) {
            library = {file, playing, library.playing, library.era + 1};
            fade_out(context, state);
            shared.sounding = 0;
        }
        shared.library = library;
        shared.harmonics.invalidate();
    }
};

}  // namespace heddle::sampler
