#include "plugins/editors/kit/value_entry.hpp"

#include <format>

#include "plugins/editors/kit/text.hpp"
#include "plugins/editors/model/binding.hpp"
#include "plugins/editors/model/value_text.hpp"

namespace heddle::editor {

ValueEntry::ValueEntry(Binding& control, Point centre) : control_(control) {
    area = around(centre, {88, 22});
}

void ValueEntry::paint(Canvas& canvas) const {
    paint_popup_frame(canvas, area, refused_ ? colour::red : colour::amber);
    const std::string words =
        typed_.empty() ? show_value(control_.parameter, control_.value()) : typed_;
    const Rect taken = area.centred({text_width(words, font::body) + 2, 14});
    // The old value looks selected, since the first key replaces it.
    canvas.fill(typed_.empty() ? taken : taken.right_part(1), colour::amber);
    canvas.text(words, area.inset(3, 0), font::body, typed_.empty() ? colour::well : colour::text);
}

void ValueEntry::type(char key) {
    constexpr std::size_t longest = 16;
    refused_ = false;
    if (key == '\r' && typed_.empty()) {
        finished = true;
    } else if (key == '\r') {
        const std::optional<double> value = parse_value(control_.parameter, typed_);
        if (value) {
            control_.set_at_once(*value);
        }
        finished = value.has_value();
        refused_ = !finished;
    } else if (key == '\b' && !typed_.empty()) {
        typed_.pop_back();
    } else if (key >= ' ' && key <= '~' && typed_.size() < longest) {
        typed_ += key;
    }
}

std::string ValueEntry::help() const {
    const Parameter& parameter = control_.parameter;
    return std::format("{} a number from {} to {}{}",
                       refused_ ? std::format("'{}' is not clearly", typed_) : "Type",
                       show_value(parameter, parameter.minimum),
                       show_value(parameter, parameter.maximum),
                       refused_ ? "." : ", then Enter. Escape leaves it as it is.");
}

}  // namespace heddle::editor
