// The meters, and the rest that silence brings.
#include "tests/strip/probe.hpp"

namespace heddle::test {

TEST_CASE("Meters show the levels and each stage's reduction, and fall back in silence") {
    const double rate = EACH_RATE;
    Rig rig = strip_rig({{"trim", 2},
                         {"gate_on", 1},
                         {"gate_threshold", 0},
                         {"gate_range", 6},
                         {"comp_on", 1},
                         {"comp_threshold", -26},
                         {"comp_ratio", 2},
                         {"gain", 20},
                         {"limit_on", 1},
                         {"limit_ceiling", -4}},
                        rate);
    const auto check_meters = [&](const Values& expected) {
        for (const auto& [symbol, value] : expected) {
            CAPTURE(rate, symbol);
            CHECK(rig.instance.get(symbol) == Approx(value).margin(0.1));
        }
    };
    rig.run({stepped({{1.5, -12}}, 997, rate), stepped({{1.5, -22}}, 997, rate)});
    check_meters({{"input_peak_left", -10},
                  {"input_peak_right", -20},
                  {"gate_reduction", 6},
                  {"comp_reduction", 5},
                  {"limit_reduction", 3},
                  {"output_peak_left", -4},
                  {"output_peak_right", -14}});
    rig.run(silence(2, frames_in(4.5, rate)));
    check_meters({{"input_peak_left", -90},
                  {"gate_reduction", 6},
                  {"comp_reduction", 0},
                  {"limit_reduction", 0},
                  {"output_peak_right", -90}});
}

TEST_CASE("Meters do not hear where the host cuts its blocks") {
    Rig rig =
        strip_rig({{"high_shelf_freq", 4000}, {"high_shelf_gain", 24}, {"limit_on", 1}}, 48000);
    rig.next_block = [] { return 441; };
    rig.run(sine(2, 4800, 100, 48000));
    for (int block = 0; block < 20; ++block) {
        rig.run(slice(sine(2, 10000, 100, 48000), block * 441, 441));
        CHECK(rig.instance.get("output_peak_left") == Approx(to_db(0.5)).margin(0.1));
        CHECK(rig.instance.get("limit_reduction") == 0);
    }
}

TEST_CASE("Silence ends in exact zeros, and what follows does not depend on the blocks") {
    constexpr double rate = 16000;
    const std::size_t gap = frames_in(8, rate);
    Audio input = slice(noise(2, 2000), 0, gap);
    append(input, noise(2, 2000, 2));
    const Values values = with(all_stages, {{"polarity", 1}});
    const Audio output = through_strip(values, input, rate);
    CHECK(peak(slice(output, gap - 2000, 1500)) == 0);
    CHECK(peak(slice(output, gap, 2000)) > 0.5);
    Rig rig = strip_rig(values, rate);
    rig.next_block = [] { return 441; };
    CHECK(peak_difference(rig.render(input), output) == 0);
}

TEST_CASE("After silence of either sign the strip wakes as if it had never rested") {
    constexpr double rate = 16000;
    const Audio burst = noise(2, 2000);
    const std::size_t gap = frames_in(8, rate) + 5;
    const auto after = [&](float level) {
        Rig rig = strip_rig(all_stages, rate);
        rig.run(burst);
        // A key that nothing follows keeps the strip at work.
        rig.run({Channel(gap, -0.0F), Channel(gap), Channel(gap, level), Channel(gap)});
        return rig.render(burst);
    };
    CHECK(peak_difference(after(0), after(1)) == 0);
}

TEST_CASE("A silent strip stops using its device") {
    constexpr double rate = 16000;
    Rig rig = strip_rig(all_stages, rate);
    rig.run(noise(2, 2000));
    rig.run(silence(2, frames_in(8, rate)));
    const float launches = rig.instance.get("launches");
    rig.run(silence(2, frames_in(2, rate)));
    CHECK(rig.instance.get("launches") <= launches + 2);  // those that were under way
    CHECK(rig.instance.get("gate_reduction") == Approx(60).margin(0.1));
    CHECK(rig.instance.get("output_peak_left") == -90);
}

}  // namespace heddle::test
