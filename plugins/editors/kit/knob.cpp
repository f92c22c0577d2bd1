#include "plugins/editors/kit/knob.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "plugins/editors/kit/value_entry.hpp"
#include "plugins/editors/model/value_text.hpp"

namespace heddle::editor {

Knob::Knob(Binding& control, std::string_view label) : ControlWidget(control, label) {
    natural = {std::max(text_width(label, font::label) + 10, 56.0), cell_height};
}

Rect Knob::value_area() const { return area.centred({area.width, cell_height}).bottom_part(15); }

double Knob::origin() const {
    const Parameter& parameter = control_.parameter;
    return parameter.minimum < 0 && parameter.maximum > 0 ? control_.position_of(0) : 0;
}

void Knob::paint(Canvas& canvas) const {
    const Point centre{area.centre().x, area.centre().y + 1};
    const auto turns = [](double position) { return (position - 0.5) * 0.78; };
    const double now = turns(control_.position());
    const auto along_pointer = [&](double radius) {
        const double angle = 2 * std::numbers::pi * now;
        return Point{centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)};
    };
    canvas.arc(centre, 17.5, turns(0), turns(1), colour::well, 3);
    canvas.arc(centre, 17.5, turns(origin()), now, accent(), 3);
    canvas.disc({centre.x, centre.y + 1}, 13.5, colour::well.faded(0.6));
    canvas.disc(centre, 13, face_colour());
    canvas.line({{along_pointer(5), along_pointer(11.5)}}, value_colour(), 2);
    canvas.text(label_, area.centred({area.width, cell_height}).top_part(14), font::label,
                label_colour());
    canvas.text(show_value(control_.parameter, control_.value()), value_area(), font::label,
                value_colour());
}

WidgetPtr Knob::press(const Pointer& pointer) {
    turning_ = false;
    if (pointer.secondary || value_area().contains(pointer.at)) {
        return std::make_unique<ValueEntry>(control_, value_area().centre());
    }
    if (pointer.twice) {
        control_.set_at_once(control_.parameter.initial);
        return nullptr;
    }
    control_.touch(true);
    turning_ = true;
    grip_ = pointer.at;
    position_ = control_.position();
    return nullptr;
}

void Knob::drag(const Pointer& pointer) {
    const double moved = (grip_.y - pointer.at.y) / travel() * (pointer.fine ? 0.1 : 1);
    grip_ = pointer.at;
    if (turning_ && moved != 0) {
        position_ = std::clamp(position_ + moved, 0.0, 1.0);
        control_.set(control_.value_at(position_));
    }
}

Fader::Fader(Binding& control, std::string_view label, Size size, int decimals)
    : Knob(control, label), decimals_(decimals) {
    natural = size;
}

Rect Fader::track() const {
    const double above = label_.empty() ? 10 : 22;
    return {area.centre().x - 2, area.y + above, 4, area.height - above - 22};
}

void Fader::paint(Canvas& canvas) const {
    const Rect slot = track();
    const double from = slot.bottom() - origin() * slot.height;
    const double to = slot.bottom() - control_.position() * slot.height;
    canvas.fill(slot.inset(0, -2), colour::well, 2);
    canvas.fill({slot.x, std::min(from, to), slot.width, std::abs(to - from)}, accent());
    const Rect cap = around({slot.centre().x, to}, {std::min(area.width - 6, 22.0), 11});
    canvas.fill(cap, hovered ? colour::faint : colour::hovered, 3);
    canvas.fill(cap.centred({cap.width - 6, 1}), value_colour());
    canvas.text(label_, area.top_part(14), font::tiny, label_colour());
    canvas.text(std::format("{:.{}f}", control_.value(), decimals_), value_area(), font::tiny,
                value_colour());
}

}  // namespace heddle::editor
