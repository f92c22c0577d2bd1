// An instance's controls as the DSP sees them: they move only at the start of a tick.
#pragma once

#include "common/dsp/math.hpp"
#include "common/lanes/storage.hpp"
#include "common/plugin/description.hpp"

namespace heddle {

// Lane n is (n + 1) / 32: how far a ramp across one tick has come.
HEDDLE_DSP_INLINE Floats tick_progress() {
    return generate([](int lane) { return static_cast<float>(lane + 1) / lane_count; });
}

// All zero bits is a valid start.
class Controls {
public:
    // The value at the end of this tick, and at the end of the last.
    HEDDLE_DSP_INLINE float operator[](Control control) const { return now_[control.slot]; }
    HEDDLE_DSP_INLINE float before(Control control) const { return before_[control.slot]; }
    HEDDLE_DSP_INLINE int whole(Control control) const { return to_int(now_[control.slot]); }

    // The value at each sample of this tick.
    HEDDLE_DSP_INLINE Floats ramp(Control control) const {
        return lerp(Floats(before(control)), Floats((*this)[control]), tick_progress());
    }
    HEDDLE_DSP_INLINE bool changed(Control control) const {
        return before(control) != (*this)[control];
    }
    // Whether any of at most 32 neighbours changed. Not for use inside each_lane().
    HEDDLE_DSP bool changed(Control first, Control last) const {
        return any((load(before_ + first.slot) != load(now_ + first.slot)) &
                   (lane_index() <= last - first));
    }
    // Whether a toggle is on, or still fading out.
    HEDDLE_DSP_INLINE bool engaged(Control control) const {
        return before(control) > 0 || (*this)[control] > 0;
    }
    // False when every control has the same value in this tick as in the last two.
    HEDDLE_DSP_INLINE bool moving() const { return unsettled_ticks_ > 0; }

    // The rest is for the job that runs the processor.
    struct Aim {
        Control control;
        float value;
        float glide;  // the share of the distance that each pole covers in a tick; 1 is a jump
        bool logarithmic;
    };

    // Takes aim_of(0) to aim_of(count - 1), which are at most 32 and name different controls.
    template <class AimOf>
    HEDDLE_DSP void aim(int count, AimOf&& aim_of) {
        sync_lanes();
        const int longest =
            highest(generate([&](int lane) { return lane < count ? take(aim_of(lane)) : 0; }));
        once([&] { unsettled_ticks_ = max(unsettled_ticks_, longest + settling_ticks); });
    }

    // `fresh` is the first tick after a reset, which starts at the targets.
    HEDDLE_DSP void step(int count, bool fresh) {
        for (int first = 0; first < count; first += lane_count) {
            step_row(first, fresh);
        }
        once([&] { unsettled_ticks_ = fresh ? settling_ticks : unsettled_ticks_ - 1; });
    }

private:
    // One tick lets before() catch up, and the next finds everything still.
    static constexpr int settling_ticks = 2;

    // Returns the ticks that it will take.
    HEDDLE_DSP_INLINE int take(const Aim& aim) {
        const int slot = aim.control.slot;
        target_[slot] = aim.value;
        glide_[slot] = aim.glide;
        logarithmic_[slot] = aim.logarithmic ? 1 : 0;
        // After twelve time constants, less than 0.01% of the distance is left.
        return ticks_left_[slot] = aim.glide < 1 ? to_int(12 / aim.glide) : 1;
    }

    HEDDLE_DSP void step_row(int first, bool fresh) {
        const Floats previous = load(now_ + first);
        const Ints ticks_left = fresh ? Ints(1) : load(ticks_left_ + first);
        if (all(ticks_left == 0)) {
            store(before_ + first, previous);
            return;
        }
        const Mask logarithmic = load(logarithmic_ + first) != 0;
        const Mask arrived = ticks_left <= 1;
        const Floats target = load(target_ + first);
        const Floats glide = load(glide_ + first);
        const Floats goal = select(logarithmic, log2(abs(target)), target);
        const Floats leading = select(arrived, goal, lerp(load(leading_ + first), goal, glide));
        const Floats trailing =
            select(arrived, goal, lerp(load(trailing_ + first), leading, glide));
        const Floats now = select(arrived, target, select(logarithmic, exp2(trailing), trailing));
        store(leading_ + first, leading);
        store(trailing_ + first, trailing);
        store(ticks_left_ + first, max(ticks_left - 1, 0));
        store(before_ + first, fresh ? now : previous);
        store(now_ + first, now);
    }

    // changed() may load up to 31 values past the end of these two.
    alignas(128) float now_[max_controls + lane_count];
    float before_[max_controls + lane_count];
    float target_[max_controls], glide_[max_controls];
    float leading_[max_controls], trailing_[max_controls];
    int ticks_left_[max_controls], logarithmic_[max_controls];
    int unsettled_ticks_;
};

}  // namespace heddle
