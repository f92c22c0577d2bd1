// Moves ringing resonators toward their targets without a step in their output.
#pragma once

#include "common/bank/design.hpp"
#include "common/bank/resonators.hpp"

namespace heddle::bank {

// What only retuning needs to know of a group.
struct Roles {
    Row<int> identity;
    Row<float> open_gain;  // what it had before a damper came down
};

// An idle resonator forgets its input at once and has no gain.
HEDDLE_DSP_INLINE void make_idle(Group& group, Roles& roles) {
    group.kept.store(0.0F);
    group.stiffness.store(1.0F);
    group.gain.store(0.0F);
    group.speed.store(0.0F);
    group.place.store(0.0F);
    roles.identity.store(0);
    roles.open_gain.store(0.0F);
}

struct Progress {
    Mask in_use, unsettled, sounding;
};

// tan(w / 2), which relates `place` to the part of the output that is a quarter cycle away.
HEDDLE_DSP_INLINE Floats half_angle_tangent(const Floats& kept, const Floats& stiffness) {
    return sqrt(stiffness / (fma(kept, 2.0F, 2.0F) - stiffness));
}

// The resonators' latest input sample, and its change from the one before.
struct Input {
    float value, slope;
};

// Input far below a resonator's frequency only pushes it aside. That part of its state is not
// ringing, and to rescale it would pluck every high partial. Low resonators are left out, since
// most of their input lies above them. Still more are left out of `speed`, because a change of
// gain steps that part of the output.
struct Push {
    Floats speed, place;

    HEDDLE_DSP_INLINE Push(Input input, const Floats& stiffness, float seconds_a_frame) {
        const float low = float{4 * pi * pi * 120 * 120} * seconds_a_frame * seconds_a_frame;
        const float high = low * 200;
        speed = input.slope * stiffness / fma(stiffness, stiffness, high * high);
        place = input.value / (stiffness + low) + speed;
    }
};

inline constexpr float glide_seconds = 0.015F;

// How far things move in the `frames` from one visit to a resonator to the next.
struct Pace {
    float seconds_a_frame;
    float glide;      // the share of the way that a gain goes
    float slew;       // and its longest step, relative to its size
    float hardening;  // a damper comes down softly, and then ever harder

    HEDDLE_DSP_INLINE Pace(float rate, float frames, bool at_once)
        : seconds_a_frame(1 / rate),
          glide(at_once ? 1 : 1 - exp(-frames / (glide_seconds * rate))),
          slew(at_once ? 2 : 0.4F * glide),
          hardening(exp(frames / (glide_seconds * rate))) {}

    // The share of its energy that a damped resonator loses in a frame.
    HEDDLE_DSP_INLINE Floats damper_loss(const Floats& loss) const {
        constexpr float softest = 40, hardest = 1000;  // nepers of energy a second
        return clamp(loss * hardening, softest * seconds_a_frame, hardest * seconds_a_frame);
    }
};

inline constexpr float least_gain = 1e-12F;  // the state is divided by it

// The energy in a resonator goes with gain^2 / loss. So it sheds its loss no sooner than its gain,
// or the input would pump it up while a long decay is met with the gain of a short one. It keeps up
// to twice as much, since courses that cancelled while they were damped will drift apart.
HEDDLE_DSP_INLINE Floats kept_at_gain(const Floats& old_kept, const Targets& targets,
                                      const Floats& gain) {
    const Floats ratio = gain / max(abs(targets.gain), least_gain);
    const Floats excess = ratio * ratio;
    const Floats balanced = 1.0F - (1.0F - targets.kept) * excess * min(excess, 2.0F);
    return min(max(balanced, old_kept), targets.kept);
}

// A resonator that keeps its identity keeps its amplitude and phase, so a change of gain applies
// only to the input that follows. (Otherwise shortening the decay would release a blast.) One that
// is wanted elsewhere is muted like a string under a damper, and moves once it is silent.
HEDDLE_DSP_INLINE Progress retune(Group& group, Roles& roles, const Targets& targets,
                                  const Pace& pace, Input input) {
    constexpr float silent_enough = 3e-7F;
    constexpr float inaudible = 1e-9F;
    // With many resonators the visits are far apart, and longer steps would be heard as edges.
    constexpr float widest_bend = 1.12F, steepest_fall = 0.06F;

    const Ints old_identity = roles.identity.load();
    const Floats open_gain = roles.open_gain.load();
    const Floats old_kept = group.kept.load();
    const Floats old_stiffness = group.stiffness.load();
    const Floats old_gain = group.gain.load();
    const Push old_push(input, old_stiffness, pace.seconds_a_frame);
    const Floats old_speed = group.speed.load() - old_push.speed;
    const Floats output = old_speed * old_gain;
    const Floats old_swing = group.place.load() - old_push.place;
    const Floats quadrature =
        fma(old_swing, 2.0F, -old_speed) * old_gain * half_angle_tangent(old_kept, old_stiffness);
    const Floats amplitude = abs(output) + abs(quadrature) + abs(old_push.speed * old_gain);

    const Mask misplaced = old_identity != targets.identity;
    const Mask damped = misplaced & (amplitude > silent_enough);
    const Mask moving = misplaced & !damped;
    const Mask in_use = damped | (targets.identity != 0);
    const Mask sounding = (amplitude > inaudible) & !moving & in_use;

    const Floats goal = targets.gain;
    const Floats from = select(moving, Floats(0), old_gain);
    const Floats longest = max(abs(from), abs(goal)) * pace.slew;
    const Floats nearer = from + clamp((goal - from) * pace.glide, -longest, longest);
    const Mask arrived = abs(nearer - goal) <= fma(abs(goal), 1e-3F, 1e-9F);
    const Floats fall = abs(open_gain) * min(pace.slew, steepest_fall);
    const Floats muted = old_gain - clamp(old_gain, -fall, fall);
    const Floats wanted = select(damped, muted, select(arrived, goal, nearer));
    const Floats gain = select(abs(wanted) < least_gain, Floats(least_gain), wanted);

    const Floats eased = select(arrived, targets.kept, kept_at_gain(old_kept, targets, gain));
    const Floats damper = min(old_kept, 1.0F - pace.damper_loss(1.0F - old_kept));
    const Floats kept = select(damped, damper, select(in_use, eased, 0.0F));
    // A stiffness in proportion to 1 + kept leaves the frequency as it is.
    const Floats held = old_stiffness * ((1.0F + kept) / (1.0F + old_kept));
    const Floats tuned = targets.stiffness * ((1.0F + kept) / (1.0F + targets.kept));
    const Floats bent =
        select(sounding, clamp(tuned, held * (1 / widest_bend), held * widest_bend), tuned);
    const Floats stiffness = select(damped, held, select(in_use, bent, 1.0F));

    const Floats scale = select(sounding, 1.0F / gain, 0.0F);
    const Floats speed = output * scale;
    const Floats swing = (quadrature * scale / half_angle_tangent(kept, stiffness) + speed) * 0.5F;
    const Push push(input, stiffness, pace.seconds_a_frame);
    group.kept.store(kept);
    group.stiffness.store(stiffness);
    group.gain.store(select(in_use, gain, 0.0F));
    group.speed.store(speed + push.speed);
    group.place.store(swing + push.place);
    roles.identity.store(select(damped, old_identity, targets.identity));
    roles.open_gain.store(select(damped, open_gain, gain));
    return {in_use, damped | (in_use & !(arrived & (bent == tuned))), sounding};
}

}  // namespace heddle::bank
