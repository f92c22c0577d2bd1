#include <format>

#include "common/graphic_eq/correction.hpp"
#include "plugins/editors/displays/design_bench.hpp"
#include "plugins/editors/displays/spectrum.hpp"
#include "plugins/editors/kit/knob.hpp"
#include "plugins/editors/kit/meters.hpp"
#include "plugins/editors/layout.hpp"

namespace heddle::graphic_eq {
namespace {

using namespace editor;

constexpr double fader_width = 31;

class ResponseGraph : public SpectrumGraph {
public:
    explicit ResponseGraph(Remote& remote)
        : SpectrumGraph(remote, {600, 210}, "The response in dB, over the output's spectrum.") {
        // Half a band more at each end, which puts every band over its fader.
        x_ = frequency_axis(17.78, 22387);
        y_ = even_axis(-15, 15, 6, Unit::db);
    }

private:
    void redesign() override {
        Overlap overlap;
        overlap.measure(remote_.rate());
        const Bells bells = overlap.fit(generate([&](int band) {
            return band < band_count ? remote_[control::first_band + band].value() : 0.0F;
        }));
        std::vector<svf::Design> cascade;
        handles.clear();
        for (int band = 0; band < overlap.bands(); ++band) {
            cascade.push_back(overlap.design(bells, band));
            handles.push_back({"",
                               colour::amber,
                               fixed_at(centres_hz[band]),
                               {&remote_[control::first_band + band]}});
        }
        curve = sampled([&](double hz) { return response_db(cascade, hz, remote_.rate()); });
    }

    void paint_data(Canvas& canvas) const override {
        paint_spectrum(canvas);
        paint_curve(canvas, 0);
    }
};

// The plugin has no meters of its own, so this follows the sound that it sends for the spectrum.
class OutputPeak {
public:
    explicit OutputPeak(const Remote& remote) : remote_(remote) {}

    double operator()() {
        constexpr double fall_db_a_second = 20;
        const News& news = remote_.news();
        const std::uint64_t fresh = news.frames_heard - std::exchange(heard_, news.frames_heard);
        float peak = 1e-9F;
        std::for_each_n(news.sound.rbegin(), std::min<std::uint64_t>(fresh, news.sound.size()),
                        [&](float sample) { peak = std::max(peak, std::abs(sample)); });
        level_db_ -= fall_db_a_second * (remote_.seconds() - std::exchange(at_, remote_.seconds()));
        return level_db_ = std::max(level_db_, 20.0 * std::log10(peak));
    }

private:
    const Remote& remote_;
    std::uint64_t heard_ = 0;
    double at_ = 0, level_db_ = -180;
};

WidgetPtr faders(editor::Layout& layout) {
    auto line = std::make_unique<Box>(Direction::across, 0);
    for (int band = 0; band < band_count; ++band) {
        const float hz = centres_hz[band];
        line->add(std::make_unique<Fader>(
            layout.take(control::first_band + band),
            hz < 1000 ? std::format("{:g}", hz) : std::format("{:g}k", hz / 1000),
            Size{fader_width, 170}, 1));
    }
    line->growth = 1;
    // As much room at the sides as the graph leaves for its labels.
    const auto margin = [](double width) {
        auto room = std::make_unique<Widget>();
        room->natural.width = width;
        return room;
    };
    return box_of(Direction::across, 0, margin(21), std::move(line), margin(6));
}

}  // namespace

void view(editor::Layout& layout, Box& page) {
    auto bands = column_of(std::make_unique<ResponseGraph>(layout.remote),
                           std::make_unique<Panel>(heading("Bands, in Hz and dB"), faders(layout)));
    auto gain = std::make_unique<Fader>(layout.take(control::gain), "dB", Size{50, 170}, 1);
    auto level =
        std::make_unique<LevelMeter>(std::vector<LevelMeter::Source>{OutputPeak(layout.remote)},
                                     "The peak of the mean of left and right");
    level->natural.height = 176;
    level->growth = 1;
    auto output = column_of(std::make_unique<Panel>(heading("Out"), std::move(level)),
                            std::make_unique<Panel>(heading("Gain"), std::move(gain)));
    output->growth = 0;
    page.add(row_of(std::move(bands), std::move(output)));
}

}  // namespace heddle::graphic_eq
