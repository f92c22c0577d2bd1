#include <algorithm>
#include <cmath>
#include <utility>

#include "common/bank/description.hpp"
#include "plugins/editors/displays/background.hpp"
#include "plugins/editors/displays/spectrum.hpp"
#include "plugins/editors/layout.hpp"
#include "plugins/editors/views/bank/filters.hpp"

namespace heddle::bank {
namespace {

using namespace editor;

bool has_file(const Remote& remote) { return !remote.news().paths.front().empty(); }

// What both graphs show.
class Source {
public:
    // The result changes with the filters.
    Look update(Remote& remote) {
        const bool read =
            file_.follow(remote.news().files_edition, remote.news().paths.front(), remote.rate());
        if (read || revision_ != remote.revision()) {
            revision_ = remote.revision();
            filters = has_file(remote) ? file_.result().value_or(std::vector<ShownFilter>())
                                       : model_filters(remote);
            ++updates_;
        }
        return updates_;
    }

    std::vector<ShownFilter> filters;

private:
    Background<std::vector<ShownFilter>, double> file_{file_filters};
    std::uint64_t revision_ = 0;
    Look updates_ = 0;
};

// The curve has a point for each filter.
class FilterGraph : public SpectrumGraph {
public:
    FilterGraph(Remote& remote, std::shared_ptr<Source> source, double height, std::string help)
        : SpectrumGraph(remote, {600, height}, std::move(help)), source_(std::move(source)) {
        x_ = frequency_axis();
    }

protected:
    Look animate() override {
        if (const Look now = source_->update(remote_); std::exchange(seen_, now) != now) {
            invalidate();
        }
        return 0;
    }

    void plot_each(double ShownFilter::* measure) {
        curve.clear();
        for (const ShownFilter& filter : source_->filters) {
            curve.push_back({filter.hertz, filter.*measure});
        }
    }

private:
    std::shared_ptr<Source> source_;
    Look seen_ = 0;
};

class LevelGraph : public FilterGraph {
public:
    LevelGraph(Remote& remote, std::shared_ptr<Source> source)
        : FilterGraph(remote, std::move(source), 180,
                      "Each filter's level in dB, over the live levels of the output.") {}

private:
    Look animate() override { return FilterGraph::animate() + spectrum_.update(remote_); }

    void redesign() override {
        plot_each(&ShownFilter::level_db);
        const double highest = curve.empty() ? 0 : std::ranges::max(curve, {}, &Point::y).y;
        const double top = 12 * std::ceil(highest / 12 - 0.01);
        y_ = even_axis(top - 66, top + 6, 12, Unit::db);
        // The same margin as the graph of decays, so that their frequencies line up.
        y_.ticks.back().label += " dB";
        handles.clear();
        if (!has_file(remote_)) {
            handles = {{"P", colour::green, {&remote_[control::pitch]}, fixed_at(top - 60)}};
        }
        // Thousands of filters share a few hundred columns.
        stems_.assign(static_cast<std::size_t>(area.width), 0);
        for (const Point& top_of_stem : on_screen(curve)) {
            if (top_of_stem.x >= area.x && top_of_stem.x < area.x + stems_.size()) {
                double& height = stems_[static_cast<std::size_t>(top_of_stem.x - area.x)];
                height = std::max(height, plot().bottom() - top_of_stem.y);
            }
        }
    }

    void paint_data(Canvas& canvas) const override {
        paint_spectrum(canvas);
        const double bottom = plot().bottom();
        for (double x = area.x; const double height : stems_) {
            if (height > 0) {
                canvas.fill({x, bottom - height, 1, height}, colour::amber.faded(0.55));
                canvas.fill({x - 1, bottom - height - 1, 3, 2}, colour::amber);
            }
            ++x;
        }
    }

    std::vector<double> stems_;
};

class DecayGraph : public FilterGraph {
public:
    DecayGraph(Remote& remote, std::shared_ptr<Source> source)
        : FilterGraph(remote, std::move(source), 130,
                      "The time in which each filter falls by 60 dB.") {
        y_ = logarithmic_axis(0.003, 50, Unit::seconds, true);
    }

private:
    void redesign() override {
        plot_each(&ShownFilter::decay_seconds);
        handles.clear();
        if (!has_file(remote_)) {
            handles = {{"P",
                        colour::green,
                        {&remote_[control::pitch]},
                        {&remote_[control::decay]},
                        &remote_[control::damping]}};
        }
    }

    void paint_data(Canvas& canvas) const override {
        for (const Point& point : on_screen(curve)) {
            canvas.fill(around(point, {3, 3}), colour::blue);
        }
    }
};

}  // namespace

void view(editor::Layout& layout, Box& page) {
    Remote& remote = layout.remote;
    for (const Parameter& parameter : parameters) {
        if (parameter.group != "Output" || parameter.symbol == "spread") {
            remote[parameter.symbol].matters = [&remote] { return !has_file(remote); };
        }
    }
    const auto source = std::make_shared<Source>();
    page.add(layout.files());
    page.add(std::make_unique<LevelGraph>(remote, source));
    page.add(std::make_unique<DecayGraph>(remote, source));
    page.add(row_of(layout.panel("Body"), layout.panel("Ring")));
    page.add(row_of(layout.panel("MIDI"), layout.panel("Output")));
}

}  // namespace heddle::bank
