#include "plugins/editors/kit/meters.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "plugins/editors/model/value_text.hpp"

namespace heddle::editor {

BarMeter::BarMeter(Binding& meter, std::string_view label, double full)
    : ControlWidget(meter, label), full_(full) {
    natural = {text_width(label, font::label) + 110, 18};
}

Look BarMeter::refresh() { return look_of(show_value(control_.parameter, control_.value())); }

void BarMeter::paint(Canvas& canvas) const {
    const double label_width = label_.empty() ? 0 : text_width(label_, font::label) + 6;
    constexpr double value_width = 48;
    const Rect bar{area.x + label_width, area.centre().y - 4,
                   area.width - label_width - value_width, 8};
    const double share = std::min(control_.position() / control_.position_of(full_), 1.0);
    canvas.text(label_, area, font::label, colour::label, Align::left);
    canvas.fill(bar, colour::well, 2);
    if (share > 0.005) {
        canvas.fill(bar.left_part(bar.width * share), colour::red);
    }
    canvas.text(show_value(control_.parameter, control_.value()), area.right_part(value_width),
                font::label, colour::text, Align::right);
}

LevelMeter::LevelMeter(std::vector<Source> channels, std::string subject)
    : channels_(std::move(channels)), subject_(std::move(subject)) {
    natural = {46, 120};
}

Look LevelMeter::refresh() {
    Look look = 0;
    levels_db_.clear();
    for (const Source& channel : channels_) {
        const double level = levels_db_.emplace_back(std::max(channel(), floor_db));
        highest_db_ = std::max(highest_db_, level);
        look = look_of(look, std::lround(level * 10));
    }
    return look_of(look, highest_db_);
}

void LevelMeter::paint(Canvas& canvas) const {
    const Rect bars{area.right() - 22, area.y + 5, 22, area.height - 26};
    const auto height_of = [&](double db) {
        return bars.bottom() - bars.height * (db - floor_db) / (top_db - floor_db);
    };
    for (const int db : {0, -12, -24, -36, -48, -60}) {
        canvas.text(std::to_string(db), {area.x, height_of(db) - 6, bars.x - area.x - 4, 12},
                    font::tiny, colour::faint, Align::right);
    }
    struct Zone {
        double from, to;
        Colour colour;
    };
    const double pitch = (bars.width + 2) / channels_.size();
    for (double x = bars.x; const double level : levels_db_) {
        canvas.fill({x, bars.y, pitch - 2, bars.height}, colour::well);
        for (const Zone zone : {Zone{floor_db, -12, colour::teal}, Zone{-12, 0, colour::amber},
                                Zone{0, top_db, colour::red}}) {
            const double top = height_of(std::min(level, zone.to));
            if (level > zone.from) {
                canvas.fill({x, top, pitch - 2, height_of(zone.from) - top}, zone.colour);
            }
        }
        canvas.fill({x, height_of(0), pitch - 2, 0}, colour::faint);
        x += pitch;
    }
    canvas.text(highest_db_ > floor_db ? std::format("{:.1f}", highest_db_) : "–",
                area.bottom_part(14), font::label, highest_db_ > 0 ? colour::red : colour::text,
                Align::right);
}

WidgetPtr LevelMeter::press(const Pointer& /*pointer*/) {
    highest_db_ = floor_db;
    return nullptr;
}

std::string LevelMeter::help() const {
    return subject_ + " in dBFS, over the highest so far. Click to clear that.";
}

}  // namespace heddle::editor
