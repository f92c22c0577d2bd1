#pragma once

#include "common/graphic_eq/cascade.hpp"
#include "common/graphic_eq/correction.hpp"

namespace heddle::graphic_eq {

struct Processor {
    static constexpr const Description& description = graphic_eq::description;

    using State = Ringing;

    // Ticks in which every slider stays at 0 dB leave the filters out.
    enum class Mode { flat, still, gliding };

    struct Memory {
        Overlap overlap;
        Filters filters;
        Uniform<Mode> mode;
    };

    static constexpr std::size_t memory_bytes(double /*rate*/) { return sizeof(Memory); }

    HEDDLE_DSP static void retune(const Context& context, State& state) {
        Memory& memory = *static_cast<Memory*>(context.memory);
        const bool fresh = context.clock == 0;
        const bool moved = context.controls.changed(control::first_band, control::last_band);
        const Floats sliders_db = generate([&](int band) {
            return band < band_count ? context.controls[control::first_band + band] : 0.0F;
        });
        if (fresh) {
            memory.overlap.measure(context.rate);
        }
        if (fresh || moved) {
            const Bells bells = memory.overlap.fit(sliders_db);
            each_lane(
                [&](int band) { memory.filters.retune(band, memory.overlap.design(bells, band)); });
        }
        if (moved) {
            memory.mode = Mode::gliding;
        } else if (any(sliders_db != 0.0F)) {
            memory.mode = Mode::still;
        } else {
            memory.mode = Mode::flat;
            zero(state);
        }
    }

    HEDDLE_DSP static void process(const Span& span, State& state) {
        const Memory& memory = *static_cast<const Memory*>(span.memory);
        const Mode mode = memory.mode;
        const int end = span.ticks * tick_frames;
        HEDDLE_NO_UNROLL
        for (int first = 0; first < end;) {
            // A silent tick stands alone, so that where the ringing ends does not depend on spans.
            const bool silence = silent(span, first);
            int frames = tick_frames;
            while (!silence && first + frames < end && !silent(span, first + frames)) {
                frames += tick_frames;
            }
            const bool filtered = mode != Mode::flat && (!silence || state.above(0));
            if (filtered) {
                Cascade cascade(memory.filters, state);
                if (mode == Mode::gliding) {
                    cascade.glide(span.work, memory.filters);
                } else {
                    cascade.run(span.work, first, frames);
                }
                cascade.save(state);
                if (silence && !state.above(inaudible)) {
                    zero(state);
                }
            }
            amplify(span, filtered ? span.work.output : span.work.input, first, frames);
            first += frames;
        }
    }

    HEDDLE_DSP static bool at_rest(const Context& /*context*/, const State& state) {
        return !state.above(0);
    }

private:
    static constexpr float inaudible = 1e-10F;

    HEDDLE_DSP_INLINE static bool silent(const Span& span, int frame) {
        return all((load(span.work.input[0] + frame) == 0.0F) &
                   (load(span.work.input[1] + frame) == 0.0F));
    }

    HEDDLE_DSP_INLINE static void amplify(const Span& span, const float (&from)[2][max_span_frames],
                                          int first, int frames) {
        const Floats gain = db_to_gain(span.controls.ramp(control::gain));
        for (int channel = 0; channel < 2; ++channel) {
            for (int frame = first; frame < first + frames; frame += tick_frames) {
                // The addition gives silence one sign, whether or not the filters ran.
                store(span.work.output[channel] + frame,
                      fma(load(from[channel] + frame), gain, 0.0F));
            }
        }
    }
};

}  // namespace heddle::graphic_eq
