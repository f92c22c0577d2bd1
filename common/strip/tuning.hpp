// The strip's coefficients, and how they follow the controls: a filter or a time to a lane.
#pragma once

#include "common/dsp/matched.hpp"
#include "common/strip/envelope.hpp"
#include "common/strip/routing.hpp"
#include "common/strip/section.hpp"

namespace heddle::strip {

// Places among the sections. A pass filter has three: one for 12 dB an octave, and two for 24. A
// key filter has a high-pass and a low-pass.
namespace section {
inline constexpr int per_pass_filter = 3;
inline constexpr int pass_filters = 0, shelves = 2 * per_pass_filter, bells = shelves + 2,
                     bell_keys = bells + bell_count, gate_key = bell_keys + bell_count,
                     compressor_key = gate_key + 2, count = compressor_key + 2;
}  // namespace section

// Places among the one-poles. Where there are two, the attack comes before the release.
namespace pole {
inline constexpr int bells = 0, gate = 2 * bell_count, compressor = gate + 2,
                     slow_release = compressor + 2, rms = slow_release + 1, limiter = rms + 1,
                     count = limiter + 1;
}  // namespace pole

struct Tuning {
    Section sections[section::count];
    one_pole::Coefficients poles[pole::count];

    HEDDLE_DSP_INLINE Ballistics ballistics(int first) const {
        return {poles[first], poles[first + 1]};
    }
};

enum class Shape { high_pass, low_pass, low_shelf, high_shelf, bell, band_pass };

// A shape with no fixed Q has its gain and Q in the two controls after its frequency.
struct SectionPlan {
    Shape shape;
    Control on, frequency;
    double fixed_q = 0;
};
// A time is `scale` times its control, in ms.
struct PolePlan {
    Control control;
    double scale = 1;
};

struct Plans {
    SectionPlan sections[section::count];
    PolePlan poles[pole::count];
};

consteval Plans make_plans() {
    using namespace control;
    constexpr double butterworth[]{0.7071067811865476, 0.5411961001461970, 1.3065629648763766};
    Plans plans{};
    for (int n = 0; n < section::per_pass_filter; ++n) {
        plans.sections[n] = {Shape::high_pass, hp_on, hp_freq, butterworth[n]};
        plans.sections[section::per_pass_filter + n] = {Shape::low_pass, lp_on, lp_freq,
                                                        butterworth[n]};
    }
    plans.sections[section::shelves] = {Shape::low_shelf, eq_on, low_shelf_freq};
    plans.sections[section::shelves + 1] = {Shape::high_shelf, eq_on, high_shelf_freq};
    for (int bell = 0; bell < bell_count; ++bell) {
        const int offset = bell * bell_stride;
        plans.sections[section::bells + bell] = {Shape::bell, eq_on, bell_freq + offset};
        plans.sections[section::bell_keys + bell] = {Shape::band_pass, {}, bell_freq + offset};
        plans.poles[pole::bells + 2 * bell] = {bell_attack + offset};
        plans.poles[pole::bells + 2 * bell + 1] = {bell_release + offset};
    }
    const auto key_filter = [&](int first, Control on, Control low, Control high) {
        plans.sections[first] = {Shape::high_pass, on, low, butterworth[0]};
        plans.sections[first + 1] = {Shape::low_pass, on, high, butterworth[0]};
    };
    key_filter(section::gate_key, gate_key_filter, gate_key_low, gate_key_high);
    key_filter(section::compressor_key, comp_key_filter, comp_key_low, comp_key_high);
    plans.poles[pole::gate] = {gate_attack};
    plans.poles[pole::gate + 1] = {gate_release};
    plans.poles[pole::compressor] = {comp_attack};
    plans.poles[pole::compressor + 1] = {comp_release};
    plans.poles[pole::slow_release] = {comp_release, 8};
    plans.poles[pole::limiter] = {limit_release};
    return plans;
}
HEDDLE_TABLE Plans plans = make_plans();

inline constexpr double rms_ms = 10;

// One call for each family of shapes, since lanes that make different calls take turns.
HEDDLE_DSP svf::Design design(Shape shape, double frequency, double gain_db, double q,
                              double rate) {
    using matched::Band;
    const Band band = shape == Shape::low_pass || shape == Shape::low_shelf     ? Band::low
                      : shape == Shape::high_pass || shape == Shape::high_shelf ? Band::high
                                                                                : Band::middle;
    const bool shelving = shape == Shape::low_shelf || shape == Shape::high_shelf;
    return matched::factored(shape == Shape::bell ? matched::bell(frequency, gain_db, q, rate)
                             : shelving ? matched::shelf(band, frequency, gain_db, q, rate)
                                        : matched::pass(band, frequency, q, rate));
}

HEDDLE_DSP void retune_section(Section& to, const SectionPlan& plan, const Context& context,
                               bool used) {
    const Controls& controls = context.controls;
    const bool fresh = context.clock == 0;
    const bool own_q = plan.fixed_q == 0;
    const bool has_switch = plan.shape != Shape::band_pass;
    const Control gain = plan.frequency + 1;
    const Control q = plan.frequency + 2;
    const bool has_gain = own_q && has_switch;
    const bool flat = !used || (has_gain && controls[gain] == 0);
    const float now = flat ? 0 : has_switch ? controls[plan.on] : 1;
    const float before = fresh ? now : to.depth;
    to.depth = now;
    to.audible = now > 0 || before > 0 ? 1 : 0;
    const bool changed = now != before || controls.changed(plan.frequency) ||
                         (own_q && controls.changed(q)) || (has_gain && controls.changed(gain));
    const bool redesigned = fresh || (changed && to.audible != 0);
    // A bell's key starts whole, or its follower would hear a moment of the unfiltered signal.
    to.retuned = redesigned && !fresh && (has_switch || before > 0) ? 1 : 0;
    if (redesigned) {
        to.earlier = to.coefficients;
        svf::Design wanted = design(plan.shape, controls[plan.frequency], controls[gain],
                                    own_q ? controls[q] : plan.fixed_q, context.rate);
        wanted.mix = {(wanted.mix.input - 1) * now, wanted.mix.band * now, wanted.mix.low * now};
        svf::realise(to.coefficients, wanted);
    }
}

// Bit n is section n. Designing the others would be most of the cost of moving a control.
HEDDLE_DSP unsigned sections_used(Routing routing, const Controls& controls) {
    unsigned used = ~0U;
    for (int filter = 0; filter < 2; ++filter) {
        used &= ~((routing.steep(filter) ? 0b001U : 0b110U) << filter * section::per_pass_filter);
    }
    for (int bell = 0; bell < bell_count; ++bell) {
        if (routing.listening() != listen::bells + bell &&
            !controls.engaged(control::bell_dynamic + bell * control::bell_stride)) {
            used &= ~(1U << (section::bell_keys + bell));
        }
    }
    return used;
}

HEDDLE_DSP_OUTLINED void retune(Tuning& tuning, const Context& context, unsigned used) {
    each_lane([&](int lane) {
        if (lane < section::count) {
            retune_section(tuning.sections[lane], plans.sections[lane], context,
                           (used >> lane & 1U) != 0);
        }
        if (lane < pole::count) {
            const PolePlan plan = plans.poles[lane];
            if (context.clock == 0 || context.controls.changed(plan.control)) {
                const double ms =
                    lane == pole::rms ? rms_ms : context.controls[plan.control] * plan.scale;
                one_pole::realise(tuning.poles[lane],
                                  one_pole::pole_for_time_constant(ms / 1000, context.rate));
            }
        }
    });
}

}  // namespace heddle::strip
