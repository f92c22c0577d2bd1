// Whole tables, against the same filters run one by one in double precision.
#include <algorithm>
#include <random>

#include "tests/bank/tables.hpp"

namespace heddle::test {
namespace {

using Signal = std::vector<double>;

struct Resonator {
    double hz, decay, pan = 0;
    int source = -1;  // an earlier row, or counted back from 0: mid, left, right

    Signal filter(const Signal& input, double rate) const {
        const double angle = 2 * pi * hz / rate;
        const double radius = std::exp(-nepers_in_60_db / (decay * rate));
        const double gain =
            2 / std::abs(1 / (1 - radius) + 1.0 / (1.0 - std::polar(radius, -2 * angle)));
        const double cosine = radius * std::cos(angle);
        const double sine = radius * std::sin(angle);
        Signal output = input;
        double real = 0;
        double imaginary = 0;
        for (double& sample : output) {
            const double next = cosine * real + sample - sine * imaginary;
            imaginary = sine * real + cosine * imaginary;
            real = next;
            sample = gain * real;
        }
        return output;
    }
};
using Resonators = std::vector<Resonator>;

std::string as_text(const Resonators& resonators) {
    const std::string inputs[] = {"mid", "left", "right"};
    std::string text = "name,source,freq,decay,pan\n";
    for (int index = 0; const auto& [hz, decay, pan, source] : resonators) {
        text +=
            row(index++, source < 0 ? inputs[-1 - source] : std::to_string(source), hz, decay, pan);
    }
    return text;
}

void add_outputs(const Resonators& resonators, int source, const Signal& input, double rate,
                 Signal (&sums)[2]) {
    bool feeds = false;
    for (int index = std::max(source, 0); index < std::ssize(resonators); ++index) {
        if (resonators[index].source == source) {
            feeds = true;
            add_outputs(resonators, index, resonators[index].filter(input, rate), rate, sums);
        }
    }
    if (!feeds && source >= 0) {
        const double left = std::min(1.0, 1 - resonators[source].pan);
        const double right = std::min(1.0, 1 + resonators[source].pan);
        for (std::size_t frame = 0; frame < input.size(); ++frame) {
            sums[0][frame] += left * input[frame];
            sums[1][frame] += right * input[frame];
        }
    }
}

double error_db(const Resonators& resonators, const Audio& input, double rate) {
    const Audio output = TableRig(rate).play(as_text(resonators)).render(input);
    const Signal left(input[0].begin(), input[0].end());
    const Signal right(input[1].begin(), input[1].end());
    Signal mid(left.size());
    std::ranges::transform(left, right, mid.begin(),
                           [](double a, double b) { return (a + b) / 2; });
    Signal sums[2] = {Signal(mid.size()), Signal(mid.size())};
    for (int source = 0; const Signal& signal : {mid, left, right}) {
        add_outputs(resonators, --source, signal, rate, sums);
    }
    double error = 0;
    double energy = 0;
    for (const int channel : {0, 1}) {
        for (std::size_t frame = 0; frame < mid.size(); ++frame) {
            error += std::pow(output[channel][frame] - sums[channel][frame], 2);
            energy += std::pow(sums[channel][frame], 2);
        }
    }
    return 10 * std::log10(error / energy);
}

struct Dice : std::mt19937 {
    using std::mt19937::mt19937;
    double share() { return std::uniform_real_distribution<double>()(*this); }
    double between(double low, double high) { return low * std::pow(high / low, share()); }
};

}  // namespace

TEST_CASE("4,000 random resonators match double precision to -80 dB", "[slow]") {
    const int rate = GENERATE(44100, 48000, 96000);
    Dice dice(rate);
    Resonators resonators(4000);
    for (Resonator& resonator : resonators) {
        // Decays that are even in time, not in ratio, are mostly long, which is the hardest case.
        const double decay = rate == 44100 ? 0.05 + 29.95 * dice.share() : dice.between(0.05, 30);
        resonator = {dice.between(20, 20000), decay, 2 * dice.share() - 1};
    }
    CHECK(error_db(resonators, noise(2, 100000, rate), rate) < -80);
}

TEST_CASE("any tree of filters matches double precision") {
    const int seed = GENERATE(range(0, 24));
    CAPTURE(seed);
    Dice dice(seed);
    const double chain_share = dice.share();
    const double root_share = dice.between(0.01, 1);
    Resonators resonators(seed == 0 ? 4000 : std::lround(dice.between(1, 600)));
    for (int index = 0; index < std::ssize(resonators); ++index) {
        int source =
            dice.share() < chain_share ? index - 1 : static_cast<int>(dice.share() * index);
        if (index == 0 || dice.share() < root_share) {
            source = -1 - static_cast<int>(dice() % 3);
        }
        // Wide and close together, so that the deepest rows are heard as well as the others.
        resonators[index] = {dice.between(900, 1100), dice.between(0.001, 0.003),
                             2 * dice.share() - 1,
                             seed == 0 ? (index % 4 == 0 ? -1 : index - 1) : source};
    }
    CHECK(error_db(resonators, noise(2, 2000, seed), 48000) < -90);
}

TEST_CASE("a chain 64 deep adds no delay") {
    std::string text = "name,source,type,freq,q,gain\n" + row(0, "left", "bell", 1000, 2, 0.25);
    for (int index = 1; index < 64; ++index) {
        text += row(index, index - 1, "bell", 1000, 2, 0.25);
    }
    TableRig rig;
    const Channel response = strike(rig.play(text), 0.1);
    CHECK(response[0] == Approx(1.06).margin(0.02));
    CHECK(rig.db_at(response, 1000) == Approx(16).margin(0.01));
}

TEST_CASE("a table sounds the same to the bit for any split of blocks, and on the cpu device") {
    Dice dice(7);
    Resonators resonators(300);
    for (int index = 0; Resonator& resonator : resonators) {
        resonator = {dice.between(500, 2000), dice.between(0.002, 0.02), 2 * dice.share() - 1,
                     static_cast<int>(dice.share() * (index++ + 3)) - 3};
    }
    Audio input = slice(noise(2, 3000), 0, 40000);
    input[0][36001] = 1;
    TableRig rig;
    const Audio whole = rig.play(as_text(resonators)).render(input);
    CHECK(peak(slice(whole, 33000, 3001)) == 0);
    rig.reset();
    rig.next_block = [&] { return dice() % 129; };
    rig.in_place = true;
    CHECK(peak_difference(rig.render(input), whole) == 0);

    const ScopedVariable device("HEDDLE_DEVICE", "cpu");
    CHECK(peak_difference(TableRig().play(as_text(resonators)).render(input), whole) <
          from_db(-90));
}

TEST_CASE("a table's resonators are within 0.1 cent and 2% of their decay") {
    TableRig rig(GENERATE(44100, 48000, 96000, 192000, 384000));
    for (const double hz : {20.0, 27.5, 440.0, 7654.3, 20000.0}) {
        for (const double decay : {hz < 100 ? 1 : 0.05, 30.0}) {
            CAPTURE(rig.rate, hz, decay);
            rig.play("freq,decay\n" + row(hz, decay));
            const Partial partial = partial_at(strike(rig, 20 / hz + 0.02, rig.rate), hz, rig.rate);
            CHECK(std::abs(partial.cents) < 0.1);
            CHECK(partial.decay == Approx(decay).epsilon(0.02));
        }
    }
}

TEST_CASE("a new table takes over from a model or a table without a click") {
    TableRig rig;
    const Audio tone = sine(2, 9600, 110 - 10, 48000, 0.25);
    rig.run(tone);
    for (const std::string& path : {rig.save("freq,type,gain\n100,bell,6\n").string(),
                                    rig.save("freq,type\n100,allpass\n").string(), std::string()}) {
        rig.instance.send_file(path);
        const Channel output = rig.run(tone)[0];
        double sharpest = 0;
        for (std::size_t frame = 2; frame < output.size(); ++frame) {
            sharpest = std::max<double>(
                sharpest, std::abs(output[frame] - 2 * output[frame - 1] + output[frame - 2]));
        }
        CHECK(sharpest < 2e-4);
        CHECK(rms(output) > 0.01);
    }
}

TEST_CASE("a chain of boosts that overflows gives a finite sound") {
    std::string text = "name,source,type,freq,gain\n0,mid,bell,100,120\n";
    for (int index = 1; index < 20; ++index) {
        text += row(index, index - 1, "bell", 100, 120);
    }
    CHECK(std::isfinite(peak(TableRig().play(text).render(noise(2, 40000)))));
}

}  // namespace heddle::test
