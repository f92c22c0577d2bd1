// What holds for every editor, with its view and from its tables alone.
#include <lv2/atom/atom.h>

#include <random>

#include "tests/editors/studio.hpp"
#include "tests/support/catch.hpp"

namespace heddle::test {

using namespace editor;

namespace {

std::vector<Kind> with_and_without_views() {
    std::vector<Kind> all(kinds().begin(), kinds().end());
    for (const Kind& kind : kinds()) {
        all.push_back({kind.plugin, nullptr});
    }
    return all;
}

// Cairo smooths an edge a little differently where it is clipped, and 1.18 does so visibly on a
// few pixels.
int pixels_changed_by_a_full_repaint(Studio& studio) {
    studio.paint();
    const std::string before = studio.pixels();
    studio.desk().resize(studio.editor->natural_size());
    studio.paint();
    const std::string after = studio.pixels();
    std::set<std::size_t> changed;
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (std::abs((before[at] & 0xFF) - (after[at] & 0xFF)) > 8) {
            changed.insert(at / 4);
        }
    }
    return static_cast<int>(changed.size());
}

}  // namespace

TEST_CASE("Every control has one widget, with all the room that it needs") {
    for (const Kind& kind : with_and_without_views()) {
        CAPTURE(kind.plugin.slug, kind.view != nullptr);
        Studio studio(kind);
        std::map<std::string_view, int> counts;
        for (const Widget* widget : widgets_in(studio.desk().root())) {
            counts[widget->control() != nullptr ? widget->control()->parameter.symbol : ""]++;
            CHECK(widget->area.width > widget->natural.width - 1);
            CHECK(widget->area.height > widget->natural.height - 1);
        }
        for (const Parameter& parameter : kind.plugin.parameters) {
            CAPTURE(parameter.symbol);
            CHECK(counts[parameter.symbol] == 1);
        }
        CHECK(counts["enabled"] == 1);
        CHECK(counts["live"] == 1);
    }
}

TEST_CASE("Every editor fits a laptop's screen") {
    for (const Kind& kind : kinds()) {
        CAPTURE(kind.plugin.slug);
        const Size size = Studio(kind).editor->natural_size();
        CHECK(size.width <= 1340);
        CHECK(size.height <= 760);
    }
}

TEST_CASE("An editor that is still paints nothing and writes nothing") {
    for (const Kind& kind : kinds()) {
        CAPTURE(kind.plugin.slug);
        Studio studio(kind);
        studio.idle(0.3);
        for (int frame = 0; frame < 20; ++frame) {
            studio.editor->remote.tick(1 + frame * 0.1);
            CHECK(studio.paint() == 0);
        }
        CHECK(studio.gestures.empty());
    }
}

TEST_CASE("Any input leaves legal values, paired touches and the picture of a full repaint") {
    std::mt19937 random(8);
    const auto up_to = [&](double limit) { return limit * (random() % 10000) / 10000; };
    for (const Kind& kind : kinds()) {
        CAPTURE(kind.plugin.slug);
        Studio studio(kind, 1.25);
        const Size size = studio.editor->natural_size();
        for (int step = 0; step < 120; ++step) {
            const Pointer pointer{{up_to(size.width), up_to(size.height)},
                                  random() % 4 == 0,
                                  random() % 8 == 0,
                                  random() % 8 == 0};
            studio.desk().press(pointer);
            studio.desk().move({{up_to(3000) - 1000, up_to(3000) - 1000}});
            studio.type(std::string(1, "1-.k\r\b\x1b\xff"[random() % 8]));
            studio.desk().release();
            studio.desk().wheel(pointer, up_to(4) - 2);
            studio.paint();
        }
        studio.click(Point{1, 1});
        CHECK(std::ranges::count(studio.gestures, '[') == std::ranges::count(studio.gestures, ']'));
        for (const Parameter& parameter : kind.plugin.parameters) {
            const float value = studio.port(parameter.symbol);
            CHECK((value >= parameter.minimum && value <= parameter.maximum));
        }
        CHECK(pixels_changed_by_a_full_repaint(studio) <= 16);
    }
}

TEST_CASE("Whatever a host sends, the editor goes on drawing") {
    const double rate = GENERATE(8000, 384000);
    for (const Kind& kind : kinds()) {
        CAPTURE(kind.plugin.slug, rate);
        Studio studio(kind, 1, rate);
        studio.idle(0.01);
        Remote& remote = studio.editor->remote;
        for (const float value : {1e12F, -1e12F, INFINITY, -INFINITY, NAN}) {
            for (std::uint32_t port = 0; port < 200; ++port) {
                remote.receive(port, sizeof value, 0, &value);
            }
            studio.paint();
        }
        const std::uint32_t overlong[] = {1000, world().map(LV2_ATOM__Object), 0, 0};
        for (const std::uint32_t size : {0, 7, 16}) {
            remote.receive(0, size, world().map(LV2_ATOM__eventTransfer), overlong);
        }
        studio.idle(0.01);
        CHECK(pixels_changed_by_a_full_repaint(studio) <= 16);
        CHECK(studio.gestures.empty());
    }
}

}  // namespace heddle::test
