#include "tools/command/bench/track.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace heddle::command {
namespace {

constexpr float noise_peak = 0.25F;
constexpr float reach = 0.05F;  // of a control's range, to each side

// The value that lies a fraction of the port's range away, on the scale that a knob would have.
float nudged(const host::Port& port, float value, float fraction) {
    const float moved = port.logarithmic && port.minimum > 0
                            ? value * std::pow(port.maximum / port.minimum, fraction)
                            : value + (port.maximum - port.minimum) * fraction;
    return std::clamp(moved, port.minimum, port.maximum);
}

}  // namespace

bool is_continuous(const host::Port& port) {
    return port.is_control_input() && !port.toggled && !port.integer && !port.enumeration &&
           !port.not_automatable && !port.range_times_rate && port.minimum < port.maximum &&
           std::isfinite(port.maximum - port.minimum);
}

Track::Track(const Chain& chain, size_t copy, uint32_t seed, const BenchOptions& options)
    : rack(chain, chain.front().plugin->audio_inputs.size(), options.rate, options.period, copy),
      copy_(copy) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> either_way(-1, 1);
    for (float* input : rack.inputs) {
        std::generate_n(input, options.period, [&] { return noise_peak * either_way(random); });
    }
    // Spread evenly, so that every host thread has its part of them.
    const bool automated =
        std::ceil((copy + 1) * options.automate) > std::ceil(copy * options.automate);
    rack.for_each_instance([&](host::Instance& instance) {
        for (const host::Port& port : instance.plugin().ports) {
            if (!is_continuous(port) || (!options.controls.empty() &&
                                         !std::ranges::contains(options.controls, port.symbol))) {
                continue;
            }
            if (options.vary) {
                instance.set(port.index,
                             nudged(port, instance.get(port.index), reach * either_way(random)));
            }
            if (automated) {
                const float value = instance.get(port.index);
                motions_.push_back({&instance, port.index, nudged(port, value, -reach),
                                    nudged(port, value, reach), std::abs(either_way(random))});
            }
        }
        instance.activate();
    });
}

void Track::hold_notes(int count) {
    if (std::exchange(holds_notes_, true)) {
        return;
    }
    const int lowest = std::clamp(54 + static_cast<int>(copy_ % 12) - count / 2, 0, 128 - count);
    rack.for_each_instance([&](host::Instance& instance) {
        for (int i = 0; i < count && takes_midi(instance.plugin()); ++i) {
            instance.send_midi(0, {0x90, static_cast<uint8_t>(lowest + i), 100});
        }
    });
}

void Track::automate(double seconds) {
    const auto turn = static_cast<float>(seconds - std::floor(seconds));
    for (const Motion& motion : motions_) {
        const float triangle = std::abs(2 * std::abs(turn - motion.phase) - 1);
        motion.instance->set(motion.port, motion.low + (motion.high - motion.low) * triangle);
    }
}

}  // namespace heddle::command
