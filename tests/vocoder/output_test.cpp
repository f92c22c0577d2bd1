#include <algorithm>
#include <random>

#include "tests/vocoder/listening.hpp"

namespace heddle::test {
namespace {

TEST_CASE("Mix goes from the voice to the vocoded sound, which level scales") {
    const Audio voice = noise(2, 10000);
    CHECK(peak_difference(vocoder({{"mix", 0}}).render(voice), voice) == 0);

    Audio expected = vocoder({}).render(voice);
    for (std::size_t side = 0; side < 2; ++side) {
        std::ranges::transform(
            expected[side], voice[side], expected[side].begin(),
            [](float wet, float dry) { return 0.25 * from_db(6) * wet + 0.75 * dry; });
    }
    CHECK(peak_difference(vocoder({{"mix", 25}, {"level", 6}}).render(voice), expected) < 1e-6);
}

TEST_CASE("The voice is the mean of the two inputs") {
    const Audio right_only = vocoder({}).render({Channel(second), tone(500, second, 0.25)});
    CHECK(peak_difference(right_only, vocoder({}).render(wired(tone(500, second, 0.125)))) == 0);
}

TEST_CASE("Spread sends the bands left and right in turn, at the same power") {
    const int band = GENERATE(20, 21);
    const Channel note = tone(edge_hz(band + 0.5, 32));
    const Audio input = wired(note, {note, note});
    const Audio centred = vocoder({{"whiten", 0}, {"sibilance", 0}}).render(input);
    const Audio spread = vocoder({{"whiten", 0}, {"sibilance", 0}, {"spread", 100}}).render(input);
    CHECK(peak_difference({centred[0]}, {centred[1]}) == 0);
    CHECK(level_db(spread[band % 2]) - level_db(centred[0]) == Approx(3).margin(0.5));
    CHECK(level_db(spread[1 - band % 2]) - level_db(centred[0]) < -20);
}

TEST_CASE("The vocoder's level does not depend on the rate", "[slow]") {
    const double rate = GENERATE(8000, 22050, 44100, 96000, 192000, 384000);
    const Values values{{"noise", GENERATE(0, 100)}, {"high", 3000}, {"bands", 16}};
    const auto level_at = [&](double at) {
        return level_db(vocoder(values, at).render(sine(2, frames_in(2, at), 1000, at, 0.1))[0]);
    };
    CAPTURE(rate, values.at("noise"));
    CHECK(level_at(rate) == Approx(level_at(48000)).margin(1));
}

TEST_CASE("The tail fades away to exact zero, and the next word starts as the first did") {
    const auto [release, seconds] = GENERATE(table<float, int>({{20, 2}, {2000, 40}}));
    constexpr std::size_t rate = 8000;
    const Audio word = noise(2, 1600);
    Rig rig = vocoder({{"release", release}, {"sibilance", 0}}, rate);
    const Audio first = rig.run(slice(word, 0, seconds * rate));
    const auto last_sound =
        std::find_if(first[0].rbegin(), first[0].rend(), [](float sample) { return sample != 0; });
    CHECK(last_sound - first[0].rbegin() > 1600);
    CHECK(rms(Channel(last_sound, last_sound + 200)) < 1e-7);
    CHECK(peak_difference(rig.run(slice(word, 0, rate)), slice(first, 0, rate)) == 0);
}

TEST_CASE("The vocoder's output is the same for any blocks, as it sleeps, wakes and changes") {
    std::mt19937 random(GENERATE(1, 2, 3));
    constexpr std::size_t rate = 8000;
    Channel voice = hiss(4 * rate, random());
    std::fill_n(voice.begin(), random() % 500, 0);
    std::fill_n(voice.begin() + rate, rate + random() % rate, 0);
    const Audio input = wired(voice, noise(2, voice.size(), 2));
    std::vector<Change> changes;
    for (std::size_t frame = 0; frame < voice.size(); frame += random() % 1500) {
        changes.push_back({frame, "bands", static_cast<float>(8 + random() % 249)});
        if (random() % 8 == 0) {
            changes.push_back({frame, "builtin", static_cast<float>(random() % 2)});
        }
    }
    Rig rig = vocoder({}, rate);
    rig.next_block = [&] { return random() % 150; };
    CHECK(peak_difference(rig.render(input, changes), vocoder({}, rate).render(input, changes)) ==
          0);
}

TEST_CASE("No corner of the vocoder's settings runs away", "[slow]") {
    const int seed = GENERATE(range(0, 60));
    std::mt19937 random(seed);
    const double rate = std::array{8000, 44100, 384000}[random() % 3];
    Values values;
    for (const char* symbol : {"bands", "low", "high", "formant", "resolution", "attack", "release",
                               "sibilance", "whiten", "pitch", "noise", "spread"}) {
        const host::Port& port = world().find("vocoder").port(symbol);
        values[symbol] = random() % 2 == 0 ? port.minimum : port.maximum;
    }
    const Audio voice = noise(2, rate / 4);
    CAPTURE(seed);
    CHECK(level_db(vocoder(values, rate).render(voice)[0]) - level_db(voice[0]) < 20);
}

TEST_CASE("The loudest voice and carrier that reach the vocoder do not overflow it") {
    Channel square = tone(GENERATE(500, 11000), second / 2);
    std::ranges::transform(square, square.begin(), [](float x) { return std::copysign(1e6F, x); });
    const Values values{{"bands", 256},     {"whiten", 0},
                        {"low", 500},       {"high", GENERATE(2000, 20000)},
                        {"resolution", 20}, {"sibilance", 100}};
    CHECK(std::isfinite(peak(vocoder(values).render(wired(square, {square, square})))));
}

}  // namespace
}  // namespace heddle::test
