#include "plugins/editors/model/binding.hpp"

#include <utility>

#include "common/plugin/ports.hpp"

namespace heddle::editor {

bool Binding::stepped() const {
    return parameter.scale != Scale::linear && parameter.scale != Scale::logarithmic;
}

namespace {

// A count that runs into the hundreds would otherwise crowd its small values into one pixel.
bool by_ratio(const Parameter& parameter) {
    return parameter.scale == Scale::logarithmic ||
           (parameter.scale == Scale::integer && parameter.minimum > 0 && parameter.maximum > 200);
}

}  // namespace

double Binding::position_of(double value) const {
    const double low = parameter.minimum;
    const double high = parameter.maximum;
    return by_ratio(parameter) ? std::log(value / low) / std::log(high / low)
                               : (value - low) / (high - low);
}

double Binding::value_at(double position) const {
    const double low = parameter.minimum;
    const double high = parameter.maximum;
    return by_ratio(parameter) ? low * std::pow(high / low, position)
                               : std::lerp(low, high, position);
}

bool Binding::receive(float value) {
    const float legal = legal_value(parameter, value, value_);
    return std::exchange(value_, legal) != legal;
}

void Binding::touch(bool held) {
    if (std::exchange(held_, held) != held) {
        listener_.touched(*this, held);
    }
}

void Binding::set(double value) {
    if (receive(static_cast<float>(value))) {
        listener_.edited(*this);
    }
}

void Binding::set_at_once(double value) {
    const bool held = held_;
    touch(true);
    set(value);
    touch(held);
}

void Binding::nudge(double wheel_steps, bool fine) {
    // 48 steps make whole or half decibels of the usual ranges.
    const double smooth = value_at(position() + wheel_steps / (fine ? 480 : 48));
    const bool by_one =
        stepped() && (fine || !by_ratio(parameter) || std::abs(smooth - value_) < 1);
    set_at_once(by_one ? value_ + std::copysign(1.0, wheel_steps) : smooth);
}

}  // namespace heddle::editor
