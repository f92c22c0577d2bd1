// The text of Room EQ Wizard and AutoEQ, against the biquads of the Audio EQ Cookbook.
#include <algorithm>

#include "tests/bank/tables.hpp"

namespace heddle::test {
namespace {

struct Biquad {
    std::string type;
    double hz, db, q;

    double db_at(double at, double rate) const {
        const double a = from_db(db / 2);
        const double c = std::cos(2 * pi * hz / rate);
        const double alpha = std::sin(2 * pi * hz / rate) / (2 * q);
        const std::complex<double> z = std::polar(1.0, -2 * pi * at / rate);
        const auto size = [&](double first, double second, double third) {
            return to_db(std::abs(first + z * (second + z * third)));
        };
        if (type == "LP1" || type == "HP1") {
            const double ratio = std::tan(pi * at / rate) / std::tan(pi * hz / rate);
            return -10 * std::log10(1 + std::pow(ratio, type == "LP1" ? 2 : -2));
        }
        if (type == "PK") {
            return size(1 + alpha * a, -2 * c, 1 - alpha * a) -
                   size(1 + alpha / a, -2 * c, 1 - alpha / a);
        }
        if (type == "LSC" || type == "HSC") {
            const double sign = type == "LSC" ? 1 : -1;
            const auto shelf = [&](double cosine, double turn) {
                const double ends = a + 1 - (a - 1) * cosine;
                const double slope = 2 * std::sqrt(a) * alpha;
                return size(ends + slope, 2 * turn * (a - 1 - (a + 1) * cosine), ends - slope);
            };
            return db / 2 + shelf(sign * c, sign) - shelf(-sign * c, -sign);
        }
        const double top = type == "LP"   ? size((1 - c) / 2, 1 - c, (1 - c) / 2)
                           : type == "HP" ? size((1 + c) / 2, -1 - c, (1 + c) / 2)
                                          : size(1, -2 * c, 1);
        return top - size(1 + alpha, -2 * c, 1 - alpha);
    }
};

void check_curve(const std::string& text, double preamp_db, const std::vector<Biquad>& biquads) {
    TableRig rig(GENERATE(44100, 96000));
    Audio input = silence(2, frames_in(1, rig.rate));
    input[0][0] = 1;
    input[1][10] = 0.5F;
    const Audio output = rig.play(text).render(input);
    for (int step = 0; step <= 20; ++step) {
        const double hz = 20 * std::exp2(step * 0.495);
        double wanted = preamp_db;
        for (const Biquad& biquad : biquads) {
            wanted += biquad.db_at(hz, rig.rate);
        }
        CAPTURE(rig.rate, hz);
        CHECK(rig.db_at(output[0], hz) == Approx(wanted).margin(0.01));
        CHECK(rig.db_at(output[1], hz) == Approx(wanted + to_db(0.5)).margin(0.01));
    }
}

}  // namespace

TEST_CASE("AutoEQ's text gives its curve on both channels") {
    check_curve(
        "Preamp: -6.2 dB\n"
        "Filter 1: ON LSC Fc 105 Hz Gain 5.5 dB Q 0.70\n"
        "Filter 2: ON PK Fc 190 Hz Gain -3.1 dB Q 1.4\n"
        "Filter 3: ON PK Fc 3150 Hz Gain 4 dB Q 3.25\n"
        "Filter 4: ON PK Fc 14500 Hz Gain -6 dB Q 0.8\n"
        "Filter 5: ON HSC Fc 10000 Hz Gain -2.4 dB Q 0.70\n",
        -6.2,
        {{"LSC", 105, 5.5, 0.7},
         {"PK", 190, -3.1, 1.4},
         {"PK", 3150, 4, 3.25},
         {"PK", 14500, -6, 0.8},
         {"HSC", 10000, -2.4, 0.7}});
}

TEST_CASE("Room EQ Wizard's text gives its curve, with its titles and unused filters") {
    check_curve(
        "Filter Settings file\r\n\r\nRoom EQ V5.20.13\r\nDated: 03.02.2024 10:15:00\r\n\r\n"
        "Notes: left, by the door\r\n\r\nEqualiser: Generic\r\nAverage 1\r\n"
        "Filter  1: ON  PK       Fc   41,30 Hz  Gain  -9,50 dB  Q  6,250\r\n"
        "Filter  2: OFF PK       Fc   80,00 Hz  Gain  -4,00 dB  Q  2,000\r\n"
        "Filter  3: ON  HP       Fc   18,00 Hz\r\n"
        "Filter  4: ON  LPQ      Fc   17000 Hz  Q  0,600\r\n"
        "Filter  5: ON  NO       Fc   1.200 Hz\r\n"
        "Filter  6: ON  None\r\n",
        0,
        {{"PK", 41.3, -9.5, 6.25},
         {"HP", 18, 0, std::sqrt(0.5)},
         {"LP", 17000, 0, 0.6},
         {"NO", 1200, 0, 30}});
}

TEST_CASE("first-order filters are 3 dB down at Fc, and fall by 6 dB an octave") {
    check_curve("Filter 1: ON HP1 Fc 30.00 Hz\nFilter  2: ON  LP1      Fc    8000 Hz \n", 0,
                {{"HP1", 30, 0, 1}, {"LP1", 8000, 0, 1}});
}

TEST_CASE("Channel lines give each side its own filters and preamp") {
    const std::string both = "Preamp: -2 dB\nFilter: ON HP Fc 90 Hz\n";
    const std::string left = "Preamp: -5 dB\nFilter: ON PK Fc 900 Hz Gain 4 dB Q 2\n";
    const std::string right = "Filter: ON LP Fc 3000 Hz\n";
    const Audio input = noise(2, 2000);
    TableRig rig;
    const Audio wanted{rig.play(left + both).render(input)[0],
                       rig.play(right + both).render(input)[1]};
    rig.play("Channel: L\n" + left + "Channel: 2 C\n" + right + "Channel: LFE\n" + left +
             "Channel: all\n" + both);
    CHECK(peak_difference(rig.render(input), wanted) == 0);
    CHECK(rig.log().contains("channels other than L and R"));
}

TEST_CASE("Room EQ Wizard's columns sound as its lines do") {
    std::string columns =
        "Notes:by the door\r\nGeneric\r\n"
        "Number|Enabled|Control|Type|frequency_Hz|Gain(dB)|Q|Bandwidth(Hz)|TargetT60(ms)|Shape|"
        "Slope_dB/oct|\r\n"
        "1|True|Auto|PK|63.00|-4.5|3.000|21.00|\r\n"
        "2|False|Auto|PK|90.00|-9.0|3.000|30.00|\r\n"
        "3.0|TRUE|Manual|HS_Q|4000|-2.0|0.80\r\n"
        "4|True|Auto|None|\r\n"
        "Compound_filters\r\n"
        "1|True|Manual|High_pass|35.00|||||L-R|24|\r\n";
    std::ranges::replace(columns, '|', GENERATE('\t', ' ', ',', ';'));
    const Audio input = noise(2, 2000);
    TableRig rig;
    const Audio output = rig.play(columns).render(input);
    rig.play(
        "Filter: ON PK Fc 63 Hz Gain -4.5 dB Q 3\nFilter: ON HSC Fc 4 kHz Gain -2 dB Q 0.8\n"
        "Filter: ON HP Fc 35 Hz\nFilter: ON HP Fc 35 Hz\n");
    CHECK(peak_difference(rig.render(input), output) < 1e-6);
}

TEST_CASE("preamps add up, with no filter at all") {
    check_curve("Preamp: -3 dB\nPreamp: -1.5dB\n", -4.5, {});
}

}  // namespace heddle::test
