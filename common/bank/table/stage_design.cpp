#include "common/bank/table/stage_design.hpp"

#include <algorithm>
#include <complex>

#include "common/dsp/matched.hpp"

namespace heddle::bank {
namespace {

using matched::Band;
using matched::Polynomial;
using Stage = network::Stage<double>;

// The section's s is j at the frequency f for which tan(pi f / rate) = warped.
Stage from_analogue(Polynomial zeros, Polynomial poles, double warped) {
    const auto scaled = [&](Polynomial p) {
        return Polynomial{p.constant * warped * warped, p.linear * warped, p.square};
    };
    const Polynomial top = scaled(zeros);
    const Polynomial bottom = scaled(poles);
    const double scale = 1 / (bottom.constant + bottom.linear + bottom.square);
    Stage stage{};
    stage.stiffness = 4 * bottom.constant * scale;
    stage.friction = 2 * bottom.linear * scale;
    stage.direct = (top.constant + top.linear + top.square) * scale;
    stage.from_speed = 2 * top.linear * scale - stage.direct * stage.friction;
    stage.from_place = 4 * top.constant * scale - stage.direct * stage.stiffness;
    return stage;
}

Stage from_fit(const matched::Fit& fit) {
    const svf::Design design = matched::factored(fit);
    const auto [input, band, low] = design.mix;
    return from_analogue({input + low, input * design.damping + band, input},
                         {1, design.damping, 1}, design.warped);
}

// Its impulse response is proportional to r^n cos(w n + phase).
Stage resonator(const Filter& filter, double rate) {
    const double angle = 2 * pi * filter.hertz / rate;
    const double log_radius = -angle / (2 * filter.q);
    const double radius = std::exp(log_radius);
    const std::complex<double> pole = std::polar(radius, angle);
    const std::complex<double> start = std::polar(1.0, filter.phase_degrees * pi / 180);
    const std::complex<double> at_centre =
        (start / (1 - radius) + std::conj(start) / (1.0 - std::polar(radius, -2 * angle))) / 2.0;
    const std::complex<double> amplitude = start / std::max(std::abs(at_centre), 1e-3);
    Stage stage{};
    stage.stiffness = std::norm(1.0 - pole);
    stage.friction = -std::expm1(2 * log_radius);
    stage.direct = amplitude.real();
    // An impulse leaves both speed and place at 1.
    stage.from_speed = stage.direct * radius * radius;
    stage.from_place = (amplitude * pole).real() - stage.from_speed;
    return stage;
}

Stage cookbook(const Filter& filter, double rate) {
    const double warped = std::tan(pi * filter.hertz / rate);
    if (filter.type == Type::biquad) {
        return from_analogue({filter.zeros[0], filter.zeros[1], filter.zeros[2]},
                             {filter.poles[0], filter.poles[1], filter.poles[2]}, 1);
    }
    if (filter.q == 0) {
        // A first-order filter has no Q. A zero cancels one pole of a critically damped pair.
        const double low = filter.type == Type::high_pass ? 0 : 1;
        const double high = filter.type == Type::all_pass ? -1 : 1 - low;
        return from_analogue({low, low + high, high}, {1, 2, 1}, warped);
    }
    const double damping = 1 / filter.q;
    const double root = std::pow(10, filter.gain_db / 40);
    const double middle = std::sqrt(root) * damping;
    const Polynomial poles{1, damping, 1};
    switch (filter.type) {
        case Type::bell:
            return from_analogue({1, damping * root, 1}, {1, damping / root, 1}, warped);
        case Type::low_shelf:
            return from_analogue({root * root, middle * root, root}, {1, middle, root}, warped);
        case Type::high_shelf:
            return from_analogue({root, middle * root, root * root}, {root, middle, 1}, warped);
        case Type::low_pass:
            return from_analogue({1, 0, 0}, poles, warped);
        case Type::high_pass:
            return from_analogue({0, 0, 1}, poles, warped);
        case Type::band_pass:
            return from_analogue({0, damping, 0}, poles, warped);
        case Type::notch:
            return from_analogue({1, 0, 1}, poles, warped);
        default:
            return from_analogue({1, -damping, 1}, poles, warped);
    }
}

Stage true_to_shape(const Filter& filter, double rate) {
    const double hertz = filter.hertz;
    switch (filter.type) {
        case Type::resonator:
            return resonator(filter, rate);
        case Type::bell:
            return from_fit(matched::bell(hertz, filter.gain_db, filter.q, rate));
        case Type::low_shelf:
            return from_fit(matched::shelf(Band::low, hertz, filter.gain_db, filter.q, rate));
        case Type::high_shelf:
            return from_fit(matched::shelf(Band::high, hertz, filter.gain_db, filter.q, rate));
        case Type::low_pass:
            return from_fit(matched::pass(Band::low, hertz, filter.q, rate));
        case Type::high_pass:
            return from_fit(matched::pass(Band::high, hertz, filter.q, rate));
        case Type::band_pass:
            return from_fit(matched::pass(Band::middle, hertz, filter.q, rate));
        case Type::notch:
            return from_fit(matched::section({1, 0, 1}, {1, 1 / filter.q, 1}, hertz, rate));
        default:
            return cookbook(filter, rate);
    }
}

}  // namespace

network::Stage<float> design_stage(const Filter& filter, bool bilinear, double rate) {
    const double gain = std::pow(10, filter.gain_db / 20);
    const double level = boosts(filter.type) ? 1 : gain;
    if (above_nyquist(filter, rate)) {
        // What the filter does far below its frequency.
        const bool blocks = filter.type == Type::resonator || filter.type == Type::band_pass ||
                            filter.type == Type::high_pass;
        return plain_stage(blocks ? 0 : filter.type == Type::low_shelf ? gain : level);
    }
    const Stage exact = bilinear ? cookbook(filter, rate) : true_to_shape(filter, rate);
    // Rounding must not carry a pole onto the unit circle.
    const auto friction = static_cast<float>(std::clamp(exact.friction, 1e-12, 2 - 1e-6));
    const double stiffest = (4 - 2.0 * friction) * (1 - 1e-6);
    const double stiffness = std::min(exact.stiffness, stiffest);
    const auto coarse = static_cast<float>(stiffness);
    return {coarse,
            friction,
            static_cast<float>(stiffness - coarse),
            static_cast<float>(exact.direct * level),
            static_cast<float>(exact.from_speed * level),
            static_cast<float>(exact.from_place * level),
            0,
            0};
}

}  // namespace heddle::bank
