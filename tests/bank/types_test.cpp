// What each column of a table means.
#include "tests/bank/tables.hpp"

namespace heddle::test {
namespace {

// With s = j at the filter's frequency.
std::complex<double> analogue(const std::string& type, std::complex<double> s, double q,
                              double db) {
    const double a = from_db(db / 2);
    const std::complex<double> middle = s * std::sqrt(a) / q;
    const std::complex<double> poles = s * s + s / q + 1.0;
    const std::map<std::string, std::complex<double>> responses{
        {"bell", (s * s + s * a / q + 1.0) / (s * s + s / (a * q) + 1.0)},
        {"lowshelf", a * (s * s + middle + a) / (a * s * s + middle + 1.0)},
        {"highshelf", a * (a * s * s + middle + 1.0) / (s * s + middle + a)},
        {"lowpass", a * a / poles},
        {"highpass", a * a * s * s / poles},
        {"bandpass", a * a * s / q / poles},
        {"notch", a * a * (s * s + 1.0) / poles},
        {"allpass", a * a * (s * s - s / q + 1.0) / poles}};
    return responses.at(type);
}

}  // namespace

TEST_CASE("every type has its analogue response") {
    const std::string type = GENERATE("bell", "lowshelf", "highshelf", "lowpass", "highpass",
                                      "bandpass", "notch", "allpass");
    TableRig rig(96000);
    for (const auto& [hz, q, db] : {std::tuple(25.0, 0.7, 9.0), {400, 4, -7}, {3000, 1.2, 3}}) {
        const Channel response =
            strike(rig.play("type,freq,q,gain\n" + row(type, hz, q, db)), 0.5, rig.rate);
        for (const double ratio : {0.3, 0.9, 1.0, 1.2, 3.0}) {
            CAPTURE(type, hz, ratio);
            const std::complex<double> wanted = analogue(type, {0, ratio}, q, db);
            const std::complex<double> got = response_at(response, hz * ratio, rig.rate);
            CHECK(std::abs(got) == Approx(std::abs(wanted)).epsilon(0.01).margin(1e-3));
            CHECK((hz > 1000 || std::abs(got - wanted) < 0.05 * std::abs(wanted) + 1e-3));
        }
    }
}

TEST_CASE("a resonator has its gain at its frequency, and its Q and decay agree") {
    TableRig rig;
    const Channel by_q = strike(rig.play("freq,q,gain\n1000,50,-6\n"), 0.5);
    CHECK(rig.db_at(by_q, 1000) == Approx(-6).margin(0.01));
    CHECK(rig.db_at(by_q, 1010) == Approx(-9.01).margin(0.1));
    rig.play("freq,decay,gain\n" + row(1000, nepers_in_60_db * 50 / (pi * 1000), -6));
    CHECK(peak_difference({strike(rig, 0.5)}, {by_q}) < 1e-7);
    const Channel turned = strike(rig.play("freq,q,gain,phase\n1000,50,-6,90\n"), 0.5);
    CHECK(std::arg(response_at(turned, 1000, 48000)) == Approx(pi / 2).margin(0.02));
}

TEST_CASE("sources and pans route at unity, and only rows that feed no other are heard") {
    const Audio input = noise(2, 1000);
    TableRig rig;
    const auto through = [&](const std::string& rows) {
        return rig.play("freq,type,name,source,pan\n" + rows).render(input);
    };
    CHECK(through("1000,bell,,left,1\n1000,bell,,right,-1\n") == Audio{input[1], input[0]});
    CHECK(through("1000,bell,a,left,1\n1000,bell,,a,-1\n") == Audio{input[0], Channel(1000)});
    const Audio middle = through("1000,bell,,,0.5\n");
    CHECK(middle[1][500] == Approx((input[0][500] + input[1][500]) / 2));
    CHECK(middle[0][500] == Approx(middle[1][500] / 2));
}

TEST_CASE("filters above Nyquist are left out, and counted in the log") {
    TableRig rig(16000);
    const Channel alone = strike(rig.play("freq\n1000\n"), 0.1);
    rig.play("name,source,type,freq\na,,,1000\n,a,lowpass,12000\n,,,8000\n,,bandpass,9000\n");
    CHECK(peak_difference({strike(rig, 0.1)}, {alone}) == 0);
    CHECK(rig.log().contains("left out 3 of 4 filters"));
}

}  // namespace heddle::test
