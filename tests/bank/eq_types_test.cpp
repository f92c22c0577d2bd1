// Each type of Filter line, against its analogue prototype or its difference equation.
#include <utility>

#include "tests/bank/tables.hpp"

namespace heddle::test {
namespace {

using Complex = std::complex<double>;

Complex resonance(Complex s, double q) { return s * s + s / q + 1.0; }

// `prototype` is the analogue response, whose s is j at `hz`.
void check_line(const std::string& line, double hz,
                const std::function<Complex(Complex)>& prototype) {
    TableRig rig;
    const Channel response = strike(rig.play("Filter  1: ON  " + line + "\n"), 0.5);
    for (const double ratio : {0.1, 0.5, 0.9, 0.99, 1.0, 1.2, 3.0, 20.0}) {
        const Complex s(0, std::tan(pi * hz * ratio / rig.rate) / std::tan(pi * hz / rig.rate));
        CAPTURE(line, ratio);
        CHECK(std::abs(response_at(response, hz * ratio, rig.rate) - prototype(s)) < 2e-4);
    }
}

}  // namespace

TEST_CASE("every type of Room EQ Wizard's generic equaliser has its response and phase") {
    const double corner = from_db(9.0 / 4);
    const double gentle_q = 1 / std::sqrt(from_db(4.5) + from_db(-4.5) + 2);
    const auto shelf = [](double q, double side) {
        const double a = from_db(4.5 * side);
        const double slope = std::sqrt(a) / q;
        return [=](Complex s) {
            return from_db(4.5) * (s * s + slope * s + a) / (a * s * s + slope * s + 1.0);
        };
    };
    const auto notch = [](double q) {
        return [=](Complex s) { return (s * s + 1.0) / resonance(s, q); };
    };
    const auto all_pass = [](Complex s) { return resonance(-s, 0.8) / resonance(s, 0.8); };
    const auto bell = [](double q) {
        return [=](Complex s) {
            return resonance(s, q * from_db(-4.5)) / resonance(s, q * from_db(4.5));
        };
    };
    check_line("Notch    Fc   800.0 Hz ", 800, notch(30));
    check_line("Notch Q  Fc   800.0 Hz  Q  0.707", 800, notch(0.707));
    check_line("All pass  Fc   800.0 Hz  Q  0.800", 800, all_pass);
    check_line("AP Fc 800 Hz Q 0.8", 800, all_pass);
    check_line("AP1 Fc 800 Hz", 800, [](Complex s) { return (1.0 - s) / (1.0 + s); });
    check_line("LP Q     Fc   800.0 Hz  Q  2.000", 800,
               [](Complex s) { return 1.0 / resonance(s, 2); });
    check_line("BP Fc 800 Hz Q 2", 800, [](Complex s) { return s / 2.0 / resonance(s, 2); });
    check_line("LS Q     Fc   800.0 Hz  Gain   9.00 dB Q  0.900", 800, shelf(0.9, 1));
    check_line("LS 12dB  Fc   800.0 Hz  Gain   9.00 dB", 800 * corner, shelf(std::sqrt(0.5), 1));
    check_line("HS 6dB   Fc   800.0 Hz  Gain   9.00 dB", 800 / corner / corner,
               shelf(gentle_q, -1));
    check_line("Modal    Fc   800.0 Hz  Gain   9.00 dB  Q 12.000  T60 target   300 ms", 800,
               bell(12));
    check_line("PA   Fc   824.0Hz (  800 +3 )   Gain 9.0dB  BW/60  10.0", 824,
               bell(6 / std::numbers::sqrt2));
}

TEST_CASE("a Linkwitz transform trades one resonance for another") {
    const double ratio = std::tan(pi * 50 / 48000) / std::tan(pi * 30 / 48000);
    check_line("L-T      Fc   50.00 Hz  Q   1.20 Fp 30 Qp 0.50", 50, [&](Complex s) {
        return resonance(s, 1.2) / resonance(s * ratio, 0.5) * ratio * ratio;
    });
}

TEST_CASE("crossovers have the polynomials of Butterworth") {
    const auto third = [](Complex s) { return 1.0 + s * (2.0 + s * (2.0 + s)); };
    check_line("Low pass Fc 800 Hz Shape Butterworth Slope 18 dB/oct", 800,
               [&](Complex s) { return 1.0 / third(s); });
    check_line("High_pass Fc 800 Hz Shape L-R Slope 36", 800,
               [&](Complex s) { return std::pow(s * s * s / third(s), 2); });
    check_line("Low_pass Fc 800 Hz Shape BU Slope 24", 800, [](Complex s) {
        return 1.0 / (1.0 + s * (2.613126 + s * (3.414214 + s * (2.613126 + s))));
    });
}

TEST_CASE("an IIR line is its difference equation") {
    TableRig rig;
    rig.play(
        "Filter: ON IIR Order 2 Coefficients 0.5 -0.25 1e-1 2 -3.1 1.7\n"
        "Filter: ON IIR Order 1 Coefficients 1 0.5 -1 0.75\n");
    const Audio input = noise(2, 2000);
    Audio wanted = input;
    for (Channel& channel : wanted) {
        double x1 = 0, x2 = 0, y1 = 0, y2 = 0, out = 0;
        for (float& sample : channel) {
            const double y = (0.5 * sample - 0.25 * x1 + 0.1 * x2 + 3.1 * y1 - 1.7 * y2) / 2;
            out = 0.75 * out - y - 0.5 * y1;
            x2 = std::exchange(x1, sample);
            y2 = std::exchange(y1, y);
            sample = static_cast<float>(out);
        }
    }
    CHECK(peak_difference(rig.render(input), wanted) < 1e-5);
}

}  // namespace heddle::test
