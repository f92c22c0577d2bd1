// The signal path of 32 voices: oscillators, mixer, ladder and amplifier.
#pragma once

#include "common/ladder/modulation.hpp"

namespace heddle::ladder {

struct Voices {
    Modulation::State modulation;
    voices::Envelope::State contour, loudness;
    Oscillator::State oscillators[oscillator_count];
    Filter::State filter;
    Row<int> noise;
    Row<float> noise_gain, ladder_gain, feedback, cutoff, contour_depth, fm_depth, left, right;
};

// Lives in registers for one stretch.
class SignalPath {
public:
    HEDDLE_DSP_INLINE SignalPath(const Panel& panel, const Voices& state, const Modulation& to,
                                 const voices::Performance& note)
        : contour_(state.contour, panel.patch.contour, note),
          loudness_(state.loudness, panel.patch.loudness, note),
          oscillators_{{state.oscillators[0], to.oscillator(0, contour_.level()), note.started},
                       {state.oscillators[1], to.oscillator(1, contour_.level()), note.started},
                       {state.oscillators[2], to.oscillator(2, contour_.level()), note.started}},
          filter_(state.filter, note.started, panel.patch.feedback),
          noise_(select(note.started, note.seed, state.noise.load())),
          noise_gain_(state.noise_gain, (panel.patch.noise_gain + hiss) * 0x1p-31F, note.started),
          ladder_gain_(state.ladder_gain, panel.patch.ladder_gain, note.started),
          feedback_(state.feedback, panel.patch.feedback, note.started),
          cutoff_(state.cutoff, to.cutoff(), note.started),
          contour_depth_(state.contour_depth, to.contour_depth(), note.started),
          fm_depth_(state.fm_depth, to.fm_depth(), note.started),
          left_(state.left, to.gain(-1), note.started),
          right_(state.right, to.gain(1), note.started),
          modulated_(fm_depth_.anywhere()) {
        HEDDLE_UNROLL
        for (int index = 0; index < oscillator_count; ++index) {
            const Waveform waveform = panel.selectors[index].value.waveform;
            waveforms_[index] = {waveform.wave, index == 0 ? 0 : waveform.synced};
            needed_[index] = oscillators_[index].heard() || (index == modulator && modulated_);
        }
    }

    HEDDLE_DSP_INLINE void store(Voices& state) const {
        contour_.store(state.contour);
        loudness_.store(state.loudness);
        HEDDLE_UNROLL
        for (int index = 0; index < oscillator_count; ++index) {
            oscillators_[index].store(state.oscillators[index]);
        }
        filter_.store(state.filter);
        state.noise.store(noise_);
        state.noise_gain.store(noise_gain_.value);
        state.ladder_gain.store(ladder_gain_.value);
        state.feedback.store(feedback_.value);
        state.cutoff.store(cutoff_.value);
        state.contour_depth.store(contour_depth_.value);
        state.fm_depth.store(fm_depth_.value);
        state.left.store(left_.value);
        state.right.store(right_.value);
    }

    HEDDLE_DSP_INLINE Mask ended(const voices::Performance& note) const {
        return loudness_.ended(note);
    }

    // Once a frame.
    HEDDLE_DSP_INLINE void next(Floats* values) {
        Samples mixed;
        Samples wave = {0.0F, 0.0F};  // ends as the modulator's
        mix(mixed, wave);

        const Floats cutoff = fma(contour_.next(), contour_depth_.next(), cutoff_.next());
        const Floats loudness = loudness_.next();
        feedback_.next();
        fm_depth_.next();
        ladder_gain_.next();
        left_.next();
        right_.next();
        Filter::Tuning tuning;
        HEDDLE_UNROLL_ON_GPU
        for (int sample = 0; sample < oversampling; ++sample) {
            if (sample == 0 || modulated_) {
                tuning =
                    Filter::tune(exp2(fma(wave[sample], fm_depth_.value, cutoff)), feedback_.value);
            }
            const Floats output =
                filter_.next(tuning, saturate(mixed[sample]) * ladder_gain_.value) * loudness;
            values[sample] = output * left_.value;
            values[oversampling + sample] = output * right_.value;
        }
    }

private:
    static constexpr int modulator = oscillator_count - 1;
    // Lets the filter start to oscillate when the resonance rises and the mixer is shut.
    static constexpr float hiss = 1e-7F;

    HEDDLE_DSP_INLINE void mix(Samples& mixed, Samples& wave) {
        noise_gain_.next();
        HEDDLE_UNROLL
        for (Floats& sample : mixed) {
            noise_ = noise_ * 1664525 + 1013904223;
            sample = to_real(noise_) * noise_gain_.value;
        }
        HEDDLE_UNROLL_ON_GPU
        for (int index = 0; index < oscillator_count; ++index) {
            Oscillator& oscillator = oscillators_[index];
            oscillator.advance();
            if (needed_[index]) {
                oscillator.run(waveforms_[index], oscillators_[0], wave);
                mixed[0] = fma(wave[0], oscillator.level(), mixed[0]);
                mixed[1] = fma(wave[1], oscillator.level(), mixed[1]);
            }
        }
    }

    voices::Envelope contour_, loudness_;
    // NOLINTNEXTLINE(modernize-use-default-member-init): from the constructor's arguments
    Oscillator oscillators_[oscillator_count];
    Filter filter_;
    Ints noise_;
    voices::Ramp noise_gain_, ladder_gain_, feedback_, cutoff_, contour_depth_, fm_depth_;
    voices::Ramp left_, right_;
    bool modulated_;
    Waveform waveforms_[oscillator_count];
    bool needed_[oscillator_count];
};

}  // namespace heddle::ladder
