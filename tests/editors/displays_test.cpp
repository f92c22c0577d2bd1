// What the displays draw, against what the plugins play.
#include "plugins/editors/displays/spectrum.hpp"
#include "plugins/editors/kit/meters.hpp"
#include "tests/editors/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace heddle::test {

using namespace editor;

namespace {

void set(Studio& studio, const Values& values) {
    for (const auto& [symbol, value] : values) {
        studio.rig.instance.set(symbol, value);
    }
    studio.idle(0.02);
}

Point nearest_point(const Graph& graph, double x) {
    return std::ranges::min(graph.curve, {}, [&](Point point) { return std::abs(point.x - x); });
}

void check_response(std::string_view slug, const Values& values, double rate) {
    Studio studio(slug, 1, rate);
    set(studio, values);
    const Channel played = Rig(std::string(slug), values, rate).render(impulse(2, rate, 0.01F))[0];
    for (int step = 0; step < 22; ++step) {
        const Point drawn =
            nearest_point(studio.graph(), 25 * std::pow(1.37, step));  // to 18.6 kHz
        CAPTURE(slug, rate, drawn.x);
        CHECK(drawn.y ==
              Approx(to_db(100 * std::abs(response_at(played, drawn.x, rate)))).margin(0.05));
    }
}

// The level of a narrow band over a stretch of time.
double band_db(const Channel& sound, double hz, double start, double seconds) {
    double power = 0;
    for (int piece = 0; piece < 4; ++piece) {
        const auto frames = static_cast<std::size_t>(seconds * 12000);
        Channel part = slice({sound}, start * 48000 + piece * frames, frames)[0];
        for (std::size_t frame = 0; frame < frames; ++frame) {
            part[frame] *= std::pow(std::sin(M_PI * frame / frames), 2);
        }
        for (int bin = -4; bin <= 4; ++bin) {
            power += std::norm(response_at(part, hz * (1 + 0.02 * bin), 48000));
        }
    }
    return 10 * std::log10(power);
}

void drag_handle(Studio& studio, int index, Point to_values) {
    Graph& graph = studio.graph();
    const Point from = graph.place_of(graph.handles.at(index));
    studio.drag(from, {graph.to_screen(to_values).x - from.x, 0});
}

}  // namespace

TEST_CASE("The strip draws the response that it has") {
    check_response("strip",
                   {{"hp_on", 1},
                    {"hp_slope", 1},
                    {"hp_freq", 40},
                    {"lp_on", 1},
                    {"lp_freq", 15000},
                    {"low_shelf_gain", 4},
                    {"high_shelf_gain", -5},
                    {"eq1_gain", -9},
                    {"eq1_q", 4},
                    {"eq4_gain", 12},
                    {"eq4_freq", 14000}},
                   GENERATE(44100, 96000));
}

TEST_CASE("The strip draws the levels that its gate and compressor give") {
    const Values values{{"gate_on", 1},   {"gate_ratio", 2},     {"gate_threshold", -50},
                        {"comp_on", 1},   {"comp_knee", 12},     {"comp_makeup", 6},
                        {"comp_mix", 70}, {"comp_attack", 0.1F}, {"gate_hold", 0}};
    Studio studio("strip");
    set(studio, values);
    for (const double level : {-70, -56, -40, -20, -14, -3}) {
        const Point drawn = nearest_point(studio.graph(1), level);
        const Audio played =
            Rig("strip", values).render(sine(2, 48000, 997, 48000, from_db(drawn.x)));
        CHECK(drawn.y == Approx(to_db(peak(slice(played, 40000, 8000)))).margin(0.3));
    }
}

TEST_CASE("The spectrum shows a sine at its level and place, and then sinks") {
    Studio studio("strip");
    Spectrum spectrum;
    const auto follow = [&](const Audio& input) {
        for (int round = 0; round < 10; ++round) {
            studio.play(slice(input, round * input[0].size() / 10, input[0].size() / 10));
            spectrum.update(studio.editor->remote);
        }
    };
    follow(sine(2, 38400, 3000, 48000, from_db(-20)));
    CHECK(spectrum.level_db(2900, 3100) == Approx(-20).margin(0.1));
    CHECK(spectrum.level_db(20, 2500) < -80);
    follow(silence(2, 128000));
    CHECK(spectrum.silent());
}

TEST_CASE("The graphic EQ draws the response that it has") {
    if (is_built("graphic-eq")) {
        check_response("graphic-eq", {{"band8", 12}, {"band9", -12}, {"band18", 6}, {"band30", -9}},
                       44100);
    }
}

TEST_CASE("A level meter holds the output's highest peak") {
    const std::string slug = GENERATE("strip", "graphic-eq");
    if (!is_built(slug)) {
        return;
    }
    Studio studio(slug);
    studio.play(sine(2, 4800, 1000, 48000, from_db(-9)));
    studio.idle();
    int meters = 0;
    for (const Widget* widget : widgets_in(studio.desk().root())) {
        if (const auto* meter = dynamic_cast<const LevelMeter*>(widget)) {
            CHECK(meter->highest_db() == Approx(-9).margin(0.5));
            ++meters;
        }
    }
    CHECK(meters > 0);
}

TEST_CASE("The reverb draws the decay times that it has") {
    if (!is_built("reverb")) {
        return;
    }
    const Values values{
        {"decay", 2}, {"low_decay", 200}, {"low_crossover", 500}, {"high_decay", 40}, {"mix", 100}};
    Studio studio("reverb");
    set(studio, values);
    const Channel tail = Rig("reverb", values).render(impulse(2, 144000))[0];
    for (const double hz : {200, 1000, 4000, 9000}) {
        const double drawn = nearest_point(studio.graph(), hz).y;
        const double fall = band_db(tail, hz, 0.2, 0.4) - band_db(tail, hz, 0.2 + drawn * 0.6, 0.4);
        CAPTURE(hz);
        CHECK(fall == Approx(36).epsilon(0.15));
    }
}

TEST_CASE("The bank draws its resonators where they ring, as loud and as long") {
    if (!is_built("bank")) {
        return;
    }
    const Values values{{"model", 2},    {"filters", 3}, {"pitch", 200}, {"decay", 0.5F},
                        {"damping", 50}, {"spread", 0},  {"mix", 100},   {"guard", 0}};
    Studio studio("bank");
    set(studio, values);
    const Channel rung = Rig("bank", values).render(impulse(2, 48000))[0];
    const auto gain_db = [&](double hz) { return to_db(std::abs(response_at(rung, hz, 48000))); };
    const std::vector<Point>& levels = studio.graph().curve;
    REQUIRE(levels.size() == 3);
    for (int mode = 0; const double ratio : {1.0, 2.757, 5.404}) {  // of a free bar
        const Point drawn = levels[mode];
        CHECK(drawn.x == Approx(200 * ratio).epsilon(0.002));
        CHECK(drawn.y - levels[0].y == Approx(gain_db(drawn.x) - gain_db(200)).margin(0.3));
        CHECK(studio.graph(1).curve[mode++].y == Approx(0.5 / std::sqrt(ratio)).epsilon(0.01));
    }

    const TemporaryFolder folder;
    studio.editor->remote.load(0, folder.write("one.csv", "freq,decay,gain\n440,2,-6\n"));
    REQUIRE(studio.await([&] { return levels.size() == 1; }));
    CHECK(levels[0].x == Approx(440).epsilon(0.001));
    CHECK(levels[0].y == Approx(-6).margin(0.05));
    CHECK(studio.graph(1).curve[0].y == Approx(2).epsilon(0.01));
    studio.editor->remote.load(0, folder.write("one.csv", "freq,decay\n440,2\n660,1\n"));
    CHECK(studio.await([&] { return levels.size() == 2; }));
}

TEST_CASE("The vocoder draws the decay of its envelopes, or of its filters if they ring longer") {
    if (!is_built("vocoder")) {
        return;
    }
    const Values values{{"release", GENERATE(5.0F, 100.0F)},
                        {"bands", 128},
                        {"resolution", 20},
                        {"builtin", 1},
                        {"pitch", 200},
                        {"sibilance", 0}};
    Studio studio("vocoder");
    set(studio, values);
    Audio voice = sine(2, 96000, 200, 48000, 0.5F);
    for (Channel& channel : voice) {
        std::fill(channel.begin() + 24000, channel.end(), 0);
    }
    const Channel sung = Rig("vocoder", values).render(voice)[0];
    const double drawn = nearest_point(studio.graph(1), 200).y;
    CAPTURE(drawn);
    CHECK(band_db(sung, 200, 0.6, 0.12) - band_db(sung, 200, 0.6 + drawn, 0.12) ==
          Approx(60).epsilon(0.1));
}

TEST_CASE("The convolver's handles trim the waveform where they are dropped") {
    if (!is_built("convolver")) {
        return;
    }
    const TemporaryFolder folder;
    Studio studio("convolver");
    const Graph& graph = studio.graph();
    studio.editor->remote.load(0, folder.write("flat.wav", noise(1, 32000), 16000));
    REQUIRE(studio.await([&] { return !graph.curve.empty(); }));
    drag_handle(studio, 0, {0.4, 0});
    drag_handle(studio, 1, {1.6, 0});
    CHECK(studio.port("trim_start") == Approx(400));
    CHECK(studio.port("trim_end") == Approx(25));
    CHECK(studio.await([&] { return nearest_point(graph, 1.65).y == 0; }));
    CHECK(nearest_point(graph, 0.35).y == 0);
    CHECK(nearest_point(graph, 0.45).y > 0.9);
    CHECK(nearest_point(graph, 1.55).y > 0.9);
}

TEST_CASE("The sampler draws what its memory holds, which is not a file's quiet lead-in") {
    if (!is_built("sampler")) {
        return;
    }
    Audio take = sine(1, 96000, 500, 48000, 0.5F);
    std::fill_n(take[0].begin(), 48000, 0);
    std::fill(take[0].begin() + 62400, take[0].end(), 0);
    const TemporaryFolder folder;
    Studio studio("sampler");
    const Graph& graph = studio.graph();
    studio.editor->remote.load(0, folder.write("late.wav", take, 48000));
    REQUIRE(studio.await([&] { return !graph.curve.empty() && graph.curve.back().x < 1; }));
    CHECK(nearest_point(graph, 0.02).y > 0.9);
    CHECK(nearest_point(graph, 0.29).y > 0.9);
    CHECK(nearest_point(graph, 0.33).y == 0);
}

TEST_CASE("The sampler's loop can be dragged, and a drawn harmonic is heard") {
    if (!is_built("sampler")) {
        return;
    }
    Studio studio("sampler");
    drag_handle(studio, 2, {100, 0});
    CHECK(studio.port("loop_end") == 100);

    const auto harmonic_db = [&](int number) {
        studio.idle();
        studio.rig.reset();
        studio.rig.instance.send_midi(0, {0x90, 57, 100});
        const Channel note = studio.rig.run(silence(1, 24000))[0];
        return band_db(note, 220 * number, 0.1, 0.3) - band_db(note, 220, 0.1, 0.3);
    };
    const double before = harmonic_db(3);
    studio.click(button(studio.desk().root(), "3"));
    const Graph& pad = studio.graph(1);
    studio.drag(pad.to_screen({1, 0}), {pad.area.width, 0});
    CHECK(harmonic_db(3) < before - 25);
    studio.click(button(studio.desk().root(), "Clear drawing"));
    CHECK(harmonic_db(3) == Approx(before).margin(1));
}

}  // namespace heddle::test
