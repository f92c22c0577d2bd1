#include "plugins/editors/status_line.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "plugins/editors/kit/boxes.hpp"
#include "plugins/editors/kit/switches.hpp"
#include "plugins/editors/kit/text.hpp"
#include "plugins/editors/model/value_text.hpp"

namespace heddle::editor {
namespace {

using editor_message::Overdub;
using editor_message::Status;

// Past this share of a period, other work in the host is likely to make it late.
constexpr float comfortable_share = 0.7F;

bool in_state(const Remote& remote, Overdub state) {
    const std::optional<Status>& status = remote.news().status;
    return status && status->overdub == static_cast<float>(state);
}

Caption forecast(const Remote& remote) {
    if (!in_state(remote, Overdub::estimate) || remote.news().status->cpu_share < 0) {
        return {"Measuring what they would ask of the CPU…"};
    }
    const Status& status = *remote.news().status;
    const std::string need = std::format("They need {:.2f} of {:.0f} cores",
                                         std::max(status.cpu_share, 0.01F), status.cores);
    if (status.cpu_share < comfortable_share) {
        return {need + ": the CPU can carry them.", colour::green};
    }
    return status.cpu_share < comfortable_share * status.cores
               ? Caption{need + ": enough if the host spreads its tracks.", colour::amber}
               : Caption{need + ": expect dropouts.", colour::red};
}

// It never ends an overdub, which another editor may have begun.
class OverdubPrompt : public Box {
public:
    OverdubPrompt(Remote& remote, const Rect& anchor)
        : Box(Direction::down, gutter, {12, 10}), remote_(remote) {
        const auto cancel = [this](const Rect&) {
            finished = true;
            return nullptr;
        };
        const auto go_live = [this](const Rect&) {
            remote_.overdub(Overdub::on);
            finished = true;
            return nullptr;
        };
        add(std::make_unique<Label>("Make every Heddle plugin live?", font::heading, colour::text));
        add(std::make_unique<Label>([&remote] { return forecast(remote); }, 400));
        add(row_of(spacer(), std::make_unique<Button>("Cancel", "", cancel),
                   std::make_unique<Button>("Go live", "", go_live)));
        area = {anchor.right() - natural.width, anchor.y - natural.height - gutter, natural.width,
                natural.height};
    }

    // Asking for an estimate would end an overdub, so it waits to hear that there is none.
    Look refresh() override {
        finished = finished || in_state(remote_, Overdub::on);
        if (!finished && remote_.news().status && !std::exchange(asked_, true)) {
            remote_.overdub(Overdub::estimate);
        }
        return 0;
    }
    void paint(Canvas& canvas) const override { paint_popup_frame(canvas, area); }

private:
    Remote& remote_;
    bool asked_ = false;
};

WidgetPtr overdub_button(Remote& remote) {
    auto button = std::make_unique<Button>(
        "All live", "Makes every instance live for an overdub. A second click puts them back.",
        [&remote](const Rect& anchor) -> WidgetPtr {
            if (!in_state(remote, Overdub::on)) {
                return std::make_unique<OverdubPrompt>(remote, anchor);
            }
            remote.overdub(Overdub::off);
            return nullptr;
        });
    button->lit = [&remote] { return in_state(remote, Overdub::on); };
    button->light = colour::red;
    return button;
}

WidgetPtr figure(const std::string& name, double width, std::string_view help,
                 std::function<Caption()> source) {
    auto label = std::make_unique<Label>(name, font::body, colour::faint);
    auto value = std::make_unique<Label>(std::move(source), width);
    label->explanation = value->explanation = help;
    return box_of(Direction::across, 4, std::move(label), std::move(value));
}

}  // namespace

WidgetPtr status_line(Remote& remote) {
    const Binding& device = remote["device"];
    const Binding& late = remote["late"];
    const std::optional<Status>& status = remote.news().status;
    const Caption unknown{"–", colour::faint};
    const auto on_gpu = [&] { return status && device.value() == device.parameter.maximum; };

    auto line = std::make_unique<Box>(Direction::across, gutter, Size{4, 1});
    line->add(figure("Device", 78, device.parameter.help, [&device] {
        return Caption{show_value(device.parameter, device.value()), colour::text};
    }));
    line->add(figure("Latency", 58, "The delay from input to output.", [=, &status] {
        return status ? Caption{show_number(1000 * status->latency_frames / status->rate, Unit::ms),
                                colour::text}
                      : unknown;
    }));
    line->add(figure(
        "GPU load", 42, "The share of the time allowed that all instances take on the GPU.",
        [=, &status] {
            return on_gpu()
                       ? Caption{std::format("{:.0f}%", 100 * status->gpu_share),
                                 status->gpu_share < comfortable_share ? colour::text : colour::red}
                       : unknown;
        }));
    line->add(figure("GPU memory", 66, "What all instances hold on the GPU.", [=, &status] {
        return on_gpu() ? Caption{std::format("{:.0f} MiB", status->gpu_mebibytes), colour::text}
                        : unknown;
    }));
    line->add(figure("Late periods", 58, late.parameter.help, [&late] {
        return Caption{show_value(late.parameter, late.value()),
                       late.on() ? colour::amber : colour::text};
    }));
    line->add(spacer());
    line->add(std::make_unique<Switch>(remote["live"], "Live"));
    line->add(overdub_button(remote));
    line->growth = 0;
    return line;
}

}  // namespace heddle::editor
