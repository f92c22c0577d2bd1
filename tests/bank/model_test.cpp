// The models' frequencies and decays, against the physics worked out in double precision.
#include <algorithm>
#include <random>

#include "tests/bank/measure.hpp"

namespace heddle::test {
namespace {

enum Model { harmonic_string, stiff_string, bar, membrane, plate, bell, piano };

const Values plain{{"damping", 0}, {"spread", 0}, {"guard", 0}, {"decay", 4}, {"position", 7}};

template <class Function>
std::vector<double> roots_of(Function function, double from, double to) {
    constexpr double step = 1e-4;
    std::vector<double> roots;
    for (int index = 0; index < (to - from) / step; ++index) {
        const double x = from + index * step;
        if (function(x) * function(x + step) < 0) {
            roots.push_back(x + step / 2);
        }
    }
    return roots;
}

// The lowest eight, as ratios to the first.
std::vector<double> ratios_of(Model model) {
    std::vector<double> modes;
    for (int n = 1; n <= 8; ++n) {
        if (model == harmonic_string || model == stiff_string) {
            modes.push_back(n * std::sqrt(1 + (model == stiff_string ? 0.002 : 0) * n * n));
        } else if (model == plate) {
            for (int m = 1; m <= 8; ++m) {
                modes.push_back(m * m + 1.37 * 1.37 * n * n);
            }
        } else if (model == membrane) {
            const auto roots = roots_of([&](double x) { return jn(n - 1, x); }, 1, 9);
            modes.append_range(roots);
        }
    }
    if (model == bar) {
        const auto free_ends = [](double x) { return std::cos(x) * std::cosh(x) - 1; };
        for (const double root : roots_of(free_ends, 1, 28)) {
            modes.push_back(root * root);
        }
    }
    std::ranges::sort(modes);
    modes.resize(8);
    std::ranges::transform(modes, modes.begin(),
                           [first = modes[0]](double x) { return x / first; });
    return modes;
}

void check_partial(const Channel& ringing, double hz, double decay, double cents) {
    CAPTURE(hz);
    const Partial partial = partial_at(ringing, hz, 48000);
    CHECK(partial.db > -100);
    CHECK(std::abs(partial.cents) < cents);
    CHECK(partial.decay == Approx(decay).epsilon(0.02));
}

}  // namespace

TEST_CASE("a resonator is within 0.1 cent and 2% of its decay, or 4% above 96 kHz") {
    const double rate = GENERATE(44100, 48000, 96000, 192000, 384000);
    Rig rig("bank", with({{"filters", 1}}, plain), rate);
    const auto check = [&](float pitch, float decay) {
        CAPTURE(rate, pitch, decay);
        rig.reset();
        rig.instance.set("pitch", pitch);
        rig.instance.set("decay", decay);
        const Partial partial = partial_at(strike(rig, 20 / pitch + 0.02, rate), pitch, rate);
        CHECK(std::abs(partial.cents) < 0.1);
        CHECK(partial.decay == Approx(decay).epsilon(rate > 96000 ? 0.04 : 0.02));
    };
    for (const float pitch : {20.0F, 20000.0F}) {
        check(pitch, 30);
        check(pitch, pitch == 20 ? 1 : 0.05F);
    }
    std::mt19937 random(static_cast<unsigned>(rate));
    std::uniform_real_distribution<float> share;
    for (int trial = 0; trial < 12; ++trial) {
        const float pitch = 40 * std::pow(500.0F, share(random));
        check(pitch, 0.5F * std::pow(60.0F, share(random)));
    }
}

TEST_CASE("each model has the partials of its body") {
    const Model model = GENERATE(harmonic_string, stiff_string, bar, membrane, plate);
    CAPTURE(model);
    Rig rig("bank", with({{"model", model}, {"filters", 7}, {"pitch", 300}}, plain));
    const Channel ringing = strike(rig, 1);
    const std::vector<double> ratios = ratios_of(model);
    for (int index = 0; index < 7; ++index) {
        check_partial(ringing, 300 * ratios[index], 4, model == bar ? 0.5 : 0.1);
    }
    CHECK(partial_at(ringing, 300 * ratios[7] * 1.02, 48000).db < -120);
}

TEST_CASE("the bell has a hum, a prime, a minor third, a fifth and a nominal") {
    Rig rig("bank", with({{"model", bell}, {"filters", 12}, {"pitch", 400}}, plain));
    const Channel ringing = strike(rig, 1);
    for (const double hz : {200, 400, 480, 600, 800}) {
        check_partial(ringing, hz, 4, 0.1);
    }
}

TEST_CASE("the piano has a string for each of 88 keys") {
    Rig rig("bank", with({{"model", piano}, {"filters", 88}, {"decay", 20}}, plain));
    const Channel ringing = strike(rig, 6);
    for (int key = 0; key < 88; key += 3) {
        check_partial(ringing, 27.5 * std::exp2(key / 12.0), 20, 0.1);
    }
}

TEST_CASE("4,096 resonators reach the top of a low harmonic series") {
    Rig rig("bank", with({{"filters", 4096}, {"pitch", 20}, {"detune", 1}, {"decay", 10}}, plain));
    const Channel ringing = strike(rig, 1);
    for (const double hz : {20, 1000, 9980, 19980}) {
        CAPTURE(hz);
        CHECK(partial_at(ringing, hz, 48000).db > -110);
    }
    CHECK(partial_at(ringing, 21000, 48000).db < -150);
}

TEST_CASE("inharmonicity stretches the series, and damping shortens high partials") {
    const float stretch = GENERATE(-25, 10);
    const float damping = GENERATE(40, 100);
    Rig rig("bank",
            with({{"filters", 8}, {"pitch", 300}, {"inharmonicity", stretch}, {"damping", damping}},
                 plain));
    const Channel ringing = strike(rig, 0.5);
    for (int number = 1; number <= 8; ++number) {
        const double ratio = std::pow(number, 1 + stretch / 100.0);
        check_partial(ringing, 300 * ratio, 4 / std::pow(ratio, damping / 100), 0.1);
    }
}

TEST_CASE("the strike position and the brightness weigh the partials") {
    const auto level_over_first = [](const Values& values, int number) {
        Rig rig("bank", with(values, with({{"filters", 8}, {"pitch", 300}}, plain)));
        const Channel ringing = strike(rig, 0.25);
        return partial_at(ringing, 300 * number, 48000).db - partial_at(ringing, 300, 48000).db;
    };
    CHECK(level_over_first({{"position", 50}}, 2) < level_over_first({{"position", 50}}, 3) - 15);
    CHECK(level_over_first({{"position", 25}}, 4) < level_over_first({{"position", 25}}, 5) - 15);
    CHECK(level_over_first({{"brightness", 100}}, 4) - level_over_first({{"brightness", 50}}, 4) ==
          Approx(9).margin(0.1));
}

}  // namespace heddle::test
