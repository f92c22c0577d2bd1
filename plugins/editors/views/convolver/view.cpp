#include <algorithm>
#include <cmath>

#include "common/convolver/description.hpp"
#include "common/convolver/response.hpp"
#include "common/files/audio_file.hpp"
#include "plugins/editors/displays/background.hpp"
#include "plugins/editors/displays/waveform.hpp"
#include "plugins/editors/layout.hpp"

namespace heddle::convolver {
namespace {

using namespace editor;

struct Original {
    Outline outline;
    double rate;
};

Original read_original(const std::string& path) {
    const AudioFile file = read_audio_file(path, {max_seconds, 4});
    return {{file.channels, file.rate}, file.rate};
}

struct Shaped {
    Outline outline;
    double start;
};

Shaped read_shaped(const std::string& path, const Settings& settings, double rate) {
    return {{load_response(path, settings, rate), rate}, settings[control::trim_start] / 1000};
}

class ResponseGraph : public WaveformGraph {
public:
    ResponseGraph(Remote& remote, int slot)
        : WaveformGraph(remote, {400, 210},
                        "The file in grey, and what the trims and fades leave of it. Quiet parts "
                        "are drawn larger."),
          slot_(slot) {}

private:
    Look animate() override {
        const std::string& path = remote_.news().paths[slot_];
        const std::size_t edition = remote_.news().files_edition;
        bool changed = original_.follow(edition, path);
        if (original_.result()) {
            // Left as long and as loud as the file, so that the two can be compared.
            Settings settings{};
            for (std::size_t index = 0; index < std::size(parameters); ++index) {
                settings.values[control_at(index).slot] =
                    parameters[index].reloads_file ? remote_[control_at(index)].value() : 0;
            }
            settings.values[control::stretch.slot] = 100;
            settings.values[control::normalize.slot] = 0;
            changed = shaped_.follow(edition, path, settings, original_.result()->rate) || changed;
        } else {
            shaped_.forget();
        }
        if (changed) {
            invalidate();
        }
        return 0;
    }

    void redesign() override {
        x_ = {};
        whole_ = curve = {};
        handles.clear();
        if (!original_.result()) {
            return;
        }
        const Outline& file = original_.result()->outline;
        x_ = time_axis(file.seconds);
        const auto edge = [&](const Outline& outline, double start) {
            std::vector<Point> points =
                edge_of(outline, start, 1 / std::max(file.peak(0, file.seconds), 1e-20F));
            std::ranges::for_each(points, [](Point& point) { point.y = std::cbrt(point.y); });
            return points;
        };
        whole_ = edge(file, 0);
        if (shaped_.result()) {
            curve = edge(shaped_.result()->outline, shaped_.result()->start);
        }
        const Coordinate start{&remote_[control::trim_start], 0, 0.001};
        const Coordinate end{&remote_[control::trim_end], file.seconds,
                             (start.get() - file.seconds) / 100};
        handles = {
            {"S", colour::green, start, fixed_at(-0.88), nullptr, true},
            {"E", colour::red, end, fixed_at(-0.88), nullptr, true},
            {"", colour::green, {&remote_[control::fade_in], start.get(), 0.001}, fixed_at(1)},
            {"",
             colour::red,
             {&remote_[control::fade_out], end.get(), (start.get() - end.get()) / 100},
             fixed_at(1)}};
    }

    void paint_data(Canvas& canvas) const override {
        if (handles.empty()) {
            paint_note(canvas, slot_ == 0 ? "Open an impulse response"
                                          : "Open a second one to morph between them");
            return;
        }
        paint_mirrored(canvas, whole_, colour::axis);
        paint_mirrored(canvas, curve, colour::amber.faded(0.85));
        for (std::size_t trim = 0; trim < 2; ++trim) {
            const Point foot = to_screen({handles[trim].x.get(), 0});
            canvas.line({{foot, place_of(handles[trim + 2])}}, handles[trim].colour.faded(0.6), 1);
        }
    }

    int slot_;
    Background<Original> original_{read_original};
    Background<Shaped, const Settings&, double> shaped_{read_shaped};
    std::vector<Point> whole_;
};

}  // namespace

void view(editor::Layout& layout, Box& page) {
    Remote& remote = layout.remote;
    remote[control::morph].matters = [&paths = remote.news().paths] {
        return !paths[0].empty() && !paths[1].empty();
    };
    page.add(layout.files());
    page.add(row_of(std::make_unique<ResponseGraph>(remote, 0),
                    std::make_unique<ResponseGraph>(remote, 1)));
    page.add(layout.panel("Response"));
    page.add(row_of(layout.panel("Wet"), layout.panel("Wet filters"), layout.panel("Output")));
}

}  // namespace heddle::convolver
