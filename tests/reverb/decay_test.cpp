#include <algorithm>
#include <random>

#include "tests/reverb/send.hpp"

namespace heddle::test {
namespace {

// The decay time in one octave, over what it should be.
double decay_ratio(const Values& values, double centre, double expected, double rate = usual_rate) {
    const Audio all = responses(Send(values, rate), frames_in(0.9 * expected + 0.4, rate));
    return reverberation_time(all, centre, rate) / expected;
}

Approx within_percent(double percent) { return Approx(1).margin(percent / 100); }

TEST_CASE("Every character decays at 1 kHz in the time that is set", "[slow]") {
    const float character = GENERATE(room, chamber, hall, plate);
    const float decay = GENERATE(0.5F, 1, 2, 5, 10, 30);
    CAPTURE(character, decay);
    CHECK(decay_ratio({{"character", character}, {"decay", decay}}, 1000, decay) ==
          within_percent(5));
}

TEST_CASE("The decay time is the same at every rate") {
    const double rate = GENERATE(8000, 44100, 96000, 192000, 384000);
    const float decay = GENERATE(0.5F, 3);
    CAPTURE(rate, decay);
    CHECK(decay_ratio({{"decay", decay}}, 1000, decay, rate) == within_percent(5));
}

TEST_CASE("The decay reaches both ends of its range", "[slow]") {
    CHECK(decay_ratio({{"character", room}, {"size", 50}, {"decay", 0.1F}}, 1000, 0.1) ==
          within_percent(10));
    CHECK(decay_ratio({{"decay", 100}}, 1000, 100) == within_percent(5));
}

TEST_CASE("The other controls leave the decay at 1 kHz alone") {
    std::mt19937 random(7);
    const auto pick = [&](float low, float high) {
        return low * std::pow(high / low, std::generate_canonical<float, 24>(random));
    };
    for (int trial = 0; trial < 24; ++trial) {
        const Values values{{"character", trial % 4},      {"size", pick(25, 150)},
                            {"decay", pick(1, 4)},         {"diffusion", pick(10, 100)},
                            {"modulation", pick(1, 100)},  {"modulation_rate", pick(0.1F, 5)},
                            {"low_decay", pick(25, 400)},  {"low_crossover", pick(50, 400)},
                            {"high_decay", pick(20, 200)}, {"high_crossover", pick(2500, 16000)}};
        CAPTURE(trial);
        CHECK(decay_ratio(values, 1000, values.at("decay")) == within_percent(5));
    }
}

TEST_CASE("The low and the high band decay in their own times", "[slow]") {
    const float character = GENERATE(room, chamber, hall, plate);
    const auto [decay, low, high] = GENERATE(table<float, float, float>({{0.5F, 120, 50},
                                                                         {1, 50, 200},
                                                                         {1, 300, 30},
                                                                         {2, 120, 50},
                                                                         {4, 50, 200},
                                                                         {4, 300, 30},
                                                                         {30, 120, 50}}));
    CAPTURE(character, decay, low, high);
    const Values values{{"character", character}, {"decay", decay},     {"low_decay", low},
                        {"low_crossover", 400},   {"high_decay", high}, {"high_crossover", 3000}};
    CHECK(decay_ratio(values, 125, decay * low / 100) == within_percent(10));
    CHECK(decay_ratio(values, 10000, decay * high / 100) == within_percent(10));
}

TEST_CASE("At a crossover the tail falls at the mean of the rates on its two sides") {
    const auto [band, hz] = GENERATE(
        table<std::string, float>({{"low", 100}, {"low", 300}, {"high", 4000}, {"high", 9000}}));
    CAPTURE(band, hz);
    Values values{{"decay", 4}, {"low_decay", 100}, {"high_decay", 100}, {band + "_crossover", hz}};
    values[band + "_decay"] = 60;
    // In a whole octave, the slower side would soon be all that is left.
    const double measured =
        reverberation_time(responses(Send(values), frames_in(4)), hz, usual_rate, 1.0 / 3);
    CHECK(measured * (1 / 4.0 + 1 / 2.4) / 2 == within_percent(6));
}

TEST_CASE("Frozen noise keeps its level for ten minutes", "[slow]") {
    // The smallest room makes the most passes, and so gathers the most rounding.
    const auto [character, size] = GENERATE(table<float, float>({{hall, 100}, {room, 25}}));
    CAPTURE(character);
    Send send({{"character", character}, {"size", size}, {"modulation", 100}});
    send.run(burst(2, 3), {{frames_in(2), "freeze", 1}});
    const Audio nothing = silence(2, frames_in(5));
    const Audio first = send.run(nothing);
    REQUIRE(level_db(first) > -30);

    Audio window;
    std::vector<double> levels{level_db(first)};
    while (levels.size() < 120) {
        window = send.run(nothing);
        levels.push_back(level_db(window));
    }
    const auto [lowest, highest] = std::ranges::minmax(levels);
    CHECK(highest - lowest < 0.5);
    for (const double centre : {250, 1000, 12000}) {
        CHECK(band_level_db(window, centre, usual_rate) ==
              Approx(band_level_db(first, centre, usual_rate)).margin(0.5));
    }
}

TEST_CASE("A frozen tail takes nothing in, and decays again when it is let go") {
    const std::vector<Change> held{{frames_in(1), "freeze", 1}, {frames_in(3), "freeze", 0}};
    const Values values{{"decay", 1}, {"early_late", 100}};
    const Audio longer = burst(2.5, 5);
    const Audio alone = Send(values).render(slice(between(longer, 0, 1.5), 0, frames_in(5)), held);
    const Audio played_over = Send(values).render(longer, held);
    CHECK(peak_difference(alone, played_over) == 0);
    CHECK(level_db(between(alone, 2, 3)) == Approx(level_db(between(alone, 0.5, 1))).margin(2));
    CHECK(reverberation_time(between(alone, 3.2, 5), 1000, usual_rate) == within_percent(5));
}

TEST_CASE("A frozen tail keeps its level while the space is changed") {
    std::mt19937 random(3);
    std::vector<Change> changes{{frames_in(1), "freeze", 1}};
    const std::size_t interval = frames_in(0.13);
    for (std::size_t frame = frames_in(2); frame < frames_in(19); frame += interval) {
        changes.push_back({frame, "size", 25.0F + random() % 126});
        changes.push_back({frame, "character", static_cast<float>(random() % 4)});
        changes.push_back({frame, "modulation", static_cast<float>(random() % 101)});
    }
    const Audio output = Send().render(burst(1, 20), changes);
    for (int second = 2; second < 20; ++second) {
        CHECK(level_db(between(output, second, second + 1)) ==
              Approx(level_db(between(output, 1.2, 2))).margin(0.5));
    }
}

TEST_CASE("A space that is set during a freeze takes over when it ends") {
    Send send({{"decay", 0.1F}, {"modulation", 0}});
    send.run(silence(2, frames_in(1)),
             {{0, "freeze", 1}, {frames_in(0.2), "size", 40}, {frames_in(0.6), "freeze", 0}});
    const Audio input = impulse(2, frames_in(0.2));
    CHECK(peak_difference(send.render(input),
                          Send({{"decay", 0.1F}, {"modulation", 0}, {"size", 40}}).render(input)) <
          1e-6);
}

TEST_CASE("The longest tail never grows while its size is automated") {
    std::mt19937 random(5);
    std::vector<Change> changes;
    const std::size_t interval = frames_in(0.03);
    for (std::size_t frame = frames_in(1.5); frame < frames_in(8); frame += interval) {
        changes.push_back({frame, "size", 25.0F + random() % 126});
    }
    const Audio output = Send({{"decay", 100}}).render(burst(1, 8), changes);
    for (int second = 2; second < 8; ++second) {
        CHECK(level_db(between(output, second, second + 1)) < level_db(between(output, 1, 1.5)));
    }
}

TEST_CASE("A tail ends in exact silence, and the next sound starts as the first did") {
    const Audio input = burst(0.1, 4.096);
    Send send({{"decay", 0.4F}, {"predelay", 700}});
    const Audio first = send.run(input);
    CHECK(level_db(between(first, 1.4, 1.5)) > -140);
    CHECK(peak(between(first, 3.6, 4.096)) == 0);
    CHECK(peak_difference(send.run(input), first) == 0);
}

TEST_CASE("Nothing of an earlier sound is left after a reset") {
    const Values longest{{"size", 150}, {"predelay", 1000}, {"decay", 100}};
    Send used(longest);
    used.run(noise(2, frames_in(7)));
    used.reset();
    used.instance.set("size", 25);
    used.instance.set("predelay", 0);
    const std::vector<Change> growing{{640, "size", 150}, {640, "predelay", 1000}};
    const Audio input = burst(0.2, 2);
    CHECK(peak_difference(used.render(input, growing),
                          Send({{"size", 25}, {"decay", 100}}).render(input, growing)) == 0);
}

}  // namespace
}  // namespace heddle::test
