// The widgets, through the strip's editor and its real ports.
#include "plugins/editors/model/value_text.hpp"
#include "tests/editors/studio.hpp"
#include "tests/support/catch.hpp"

namespace heddle::test {

using namespace editor;

TEST_CASE("A knob follows a drag, ten times more finely with Shift, inside one touch") {
    Studio studio("strip");
    const Point knob = studio.widget("trim").area.centre();
    studio.drag(knob, {0, -50});
    CHECK(studio.port("trim") == Approx(12));  // a quarter of the travel and of 48 dB
    CHECK(studio.gestures == "[ww]");
    studio.drag(knob, {0, 50}, true);
    CHECK(studio.port("trim") == Approx(10.8));
    studio.drag(knob, {0, -5000});
    CHECK(studio.port("trim") == 24);

    studio.drag(studio.widget("comp_release").area.centre(), {0, -100 / std::log2(20)});
    CHECK(studio.port("comp_release") == Approx(240));  // 5 to 2,000 ms is twice log2(20) octaves
}

TEST_CASE("The wheel steps a knob and a double click resets it") {
    Studio studio("strip");
    const Point knob = studio.widget("trim").area.centre();
    studio.desk().wheel({knob}, 1);
    studio.desk().wheel({knob, true}, -1);
    CHECK(studio.port("trim") == Approx(0.9));
    studio.desk().press({.at = knob, .twice = true});
    studio.desk().move({{knob.x, knob.y - 2}});
    studio.desk().release();
    CHECK(studio.port("trim") == 0);
    CHECK(studio.gestures == "[w][w][w]");
}

TEST_CASE("Closing an editor in the middle of a drag ends the touch") {
    Studio studio("strip");
    studio.desk().press({studio.widget("trim").area.centre()});
    studio.editor.reset();
    CHECK(studio.gestures == "[]");
}

TEST_CASE("A typed value is taken on Enter, dropped on Escape and refused if it is unclear") {
    Studio studio("strip");
    const Point number = studio.widget("eq1_freq").area.bottom_part(12).centre();
    const auto enter = [&](std::string_view keys) {
        studio.click(number);
        studio.type(keys);
        return studio.port("eq1_freq");
    };
    CHECK(enter("1.29\b5k\r") == 1250);
    CHECK(enter("99\x1b") == 1250);
    CHECK(enter("99999999\r") == 20000);
    CHECK(studio.desk().popup() == nullptr);
    CHECK(enter("1,200\r") == 20000);
    CHECK(studio.desk().help() == "'1,200' is not clearly a number from 20.0 Hz to 20.0 kHz.");
}

TEST_CASE("Escape closes a menu or a typed value and changes nothing") {
    Studio studio("strip");
    const Point menu = studio.widget("order").area.centre();
    const Point number = studio.widget("eq1_freq").area.bottom_part(12).centre();
    for (const Point opener : {menu, number}) {
        studio.click(opener);
        studio.type("99");
        REQUIRE(studio.desk().popup() != nullptr);
        studio.desk().move({studio.desk().popup()->area.centre()});
        studio.type("\x1b");
        CHECK(studio.desk().popup() == nullptr);
        CHECK(studio.gestures.empty());
    }
}

TEST_CASE("Values are read as people type them") {
    const auto read = [](Unit unit, std::string_view text) {
        return parse_value({.unit = unit}, text);
    };
    CHECK(read(Unit::db, " +3.5 DB ") == 3.5);
    CHECK(read(Unit::db, "-0,5") == -0.5);
    CHECK(read(Unit::hz, "2 kHz") == 2000);
    CHECK(read(Unit::ms, "1.5s") == 1500);
    CHECK(read(Unit::seconds, "250 ms") == 0.25);
    CHECK(read(Unit::seconds, "0,125") == 0.125);
    CHECK(read(Unit::ratio, "4 : 1") == 4);
    CHECK(read(Unit::midi_note, "A4") == 69);
    CHECK(read(Unit::midi_note, "c#-1") == 1);
    CHECK(read(Unit::midi_note, "Bb 2") == 46);
    CHECK_FALSE(read(Unit::midi_note, "C"));
    for (const char* text : {"", "-", "+", "nan", "inf", "3 Hz", "1.2.3", "1e3", "2-1", "2,000"}) {
        CAPTURE(text);
        CHECK_FALSE(read(Unit::db, text));
    }
}

TEST_CASE("What a knob shows can be typed back") {
    for (const Kind& kind : kinds()) {
        Studio studio(kind);
        for (const Parameter& parameter : kind.plugin.parameters) {
            if (!parameter.labels.empty() || parameter.scale == Scale::toggle) {
                continue;
            }
            Binding& control = studio.editor->remote[parameter.symbol];
            for (const double position : {0.0, 0.013, 0.37, 0.5, 1.0}) {
                control.set(control.value_at(position));
                const std::string shown = show_value(parameter, control.value());
                CAPTURE(parameter.symbol, shown);
                CHECK(control.position_of(parse_value(parameter, shown).value()) ==
                      Approx(control.position()).margin(0.012));
            }
        }
    }
}

TEST_CASE("A switch toggles and a menu chooses") {
    Studio studio("strip");
    studio.click(&studio.widget("comp_on"));
    studio.click(&studio.widget("enabled"));
    CHECK(studio.port("comp_on") == 1);
    CHECK(studio.port("enabled") == 0);
    studio.click(&studio.widget("order"));
    studio.click(studio.desk().popup()->area.bottom_part(20).centre());
    CHECK(studio.port("order") == 5);
    studio.click(&studio.widget("order"));
    studio.click(Point{1, 1});
    CHECK(studio.desk().popup() == nullptr);
    CHECK(studio.gestures == "[w][w][w]");
}

TEST_CASE("Dragging a pass filter's handle switches it on") {
    Studio studio("strip");
    const Graph& graph = studio.graph();
    const Point from = graph.to_screen({80, -24});
    studio.drag(from, {graph.to_screen({200, 0}).x - from.x, 0});
    CHECK(studio.port("hp_on") == 1);
    CHECK(studio.port("hp_freq") == Approx(200));
}

TEST_CASE("A handle moves its band and brings up its page") {
    Studio studio("strip");
    Graph& graph = studio.graph();
    const Point from = graph.to_screen({2000, 0});
    const Point to = graph.to_screen({4000, -9});
    studio.drag(from, {to.x - from.x, to.y - from.y});
    CHECK(studio.port("eq3_freq") == Approx(4000));
    CHECK(studio.port("eq3_gain") == Approx(-9));
    CHECK(studio.gestures == "[[wwww]]");
    studio.desk().wheel({to}, 1);
    CHECK(studio.port("eq3_q") > 1);
    studio.drag(studio.widget("eq3_gain").area.centre(), {0, -50});
    CHECK(studio.port("eq3_gain") == Approx(3));
}

}  // namespace heddle::test
