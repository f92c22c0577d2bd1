// Second-order filters whose magnitude keeps its analogue shape up to Nyquist, where the bilinear
// transform would squeeze it. All are minimum phase. Scalar and slow, like svf::realise().
//
// With x = tan^2(pi * frequency / rate), the squared magnitude of a digital filter's numerator or
// denominator is a quadratic in x. Each design chooses those two quadratics, as a Fit, and
// factored() makes a filter of it. Lanes that design different shapes can then share that step.
#pragma once

#include "common/dsp/svf.hpp"

namespace heddle::matched {

// constant + linear * s + square * s^2
struct Polynomial {
    double constant, linear, square;
};

// The squared magnitude (constant - bend * x)^2 + x * (loss + tilt * x).
struct Magnitude {
    double constant, bend, loss, tilt;
};

// In both magnitudes, x is counted in units.
struct Fit {
    Magnitude zeros, poles;
    double unit;
};

namespace detail {

// Frequencies here are shares of the rate.
inline constexpr double highest_centre = 0.49;

HEDDLE_DSP_OUTLINED double x_at(double frequency) {
    const double tangent = tan_turns(frequency / 2);
    return tangent * tangent;
}

// Where a fit is made exact so that its error is even up to 20 kHz. It steps aside from the
// centre, at which the formulas are 0 / 0.
HEDDLE_DSP double top_node(double centre, double rate) {
    const double node = min(0.425, 18'800 / rate);
    return abs(node - centre) < 1e-5 ? node + 2e-5 : node;
}

HEDDLE_DSP Polynomial factor(const Magnitude& of) {
    const double square = sqrt(of.bend * of.bend + of.tilt);
    return {of.constant, sqrt(of.loss + 2 * of.constant * (square - of.bend)), square};
}

}  // namespace detail

HEDDLE_DSP_OUTLINED svf::Design factored(Fit fit) {
    const Polynomial zeros = detail::factor(fit.zeros);
    const Polynomial poles = detail::factor(fit.poles);
    const double middle = sqrt(poles.constant * poles.square);
    const double damping = poles.linear / middle;
    const double input = zeros.square / poles.square;
    return {
        sqrt(fit.unit) * middle / poles.square,
        damping,
        {input, zeros.linear / middle - input * damping, zeros.constant / poles.constant - input}};
}

// Any stable analogue section, with s = j at `frequency`, which may lie past Nyquist. The frequency
// axis is bent so that DC, `frequency` and a point near 19 kHz all land where they should.
HEDDLE_DSP_OUTLINED Fit section(Polynomial zeros, Polynomial poles, double frequency, double rate) {
    const double wanted = frequency / rate;
    const double centre = min(wanted, detail::highest_centre);
    const double shrink = centre == wanted ? 1 : centre / wanted;
    const double node = detail::top_node(centre, rate);
    const double unit = detail::x_at(centre);
    const double warped = detail::x_at(node) / unit;
    const double straight = node * node / (centre * centre);
    const double curve = (warped - straight) / (warped * (straight - 1));
    const double stretch = (1 + curve) * shrink * shrink;
    const auto bent = [&](Polynomial analogue) {
        const double loss = analogue.linear * analogue.linear * stretch;
        return Magnitude{analogue.constant, analogue.square * stretch - analogue.constant * curve,
                         loss, loss * curve};
    };
    return {bent(zeros), bent(poles), unit};
}

// A band-pass has unity gain at its peak.
enum class Band { low, middle, high };

HEDDLE_DSP Fit pass(Band band, double frequency, double q, double rate) {
    const double damping = 1 / q;
    const Polynomial zeros{band == Band::low ? 1.0 : 0.0, band == Band::middle ? damping : 0.0,
                           band == Band::high ? 1.0 : 0.0};
    return section(zeros, {1, damping, 1}, frequency, rate);
}

// All that a bell's frequency decides. With x counted in units, a side whose damping is d has the
// squared magnitude (1 - x)^2 + d^2 * x * (loss + tilt * x).
struct BellShape {
    double unit, loss, tilt;
};

// For a frequency below Nyquist.
HEDDLE_DSP BellShape bell_shape(double frequency, double rate) {
    // The skirts would be exact if the loss were width(x). A line through two points stands in.
    struct Point {
        double x, width;
    };
    const double centre = frequency / rate;
    const double unit = detail::x_at(centre);
    const auto point = [&](double at) {
        const double x = detail::x_at(at) / unit;
        const double above = (1 - x) * centre * at;
        const double below = (centre - at) * (centre + at);
        return Point{x, above * above / (below * below * x)};
    };
    const Point low = point(centre / 2);
    const Point high = point(max(detail::top_node(centre, rate), 0.6 * centre));
    const double tilt = (high.width - low.width) / (high.x - low.x);
    return {unit, low.width - tilt * low.x, tilt};
}

// (s^2 + s * zero_damping + 1) / (s^2 + s * pole_damping + 1)
HEDDLE_DSP Fit bell(const BellShape& shape, double zero_damping, double pole_damping) {
    const auto side = [&](double damping) {
        return Magnitude{1, 1, shape.loss * damping * damping, shape.tilt * damping * damping};
    };
    return {side(zero_damping), side(pole_damping), shape.unit};
}

// (s^2 + s A / q + 1) / (s^2 + s / (A q) + 1), where A^2 is the gain. The peak has exactly its
// frequency and gain, a cut is the inverse of a boost, and 0 dB has the mix {1, 0, 0}.
HEDDLE_DSP Fit bell(double frequency, double gain_db, double q, double rate) {
    const double root = db_to_gain(gain_db / 2);
    if (frequency / rate > detail::highest_centre) {
        return section({1, root / q, 1}, {1, 1 / (root * q), 1}, frequency, rate);
    }
    return bell(bell_shape(frequency, rate), root / q, 1 / (root * q));
}

namespace detail {

// A high shelf that rises from 1 to root^2.
HEDDLE_DSP Fit rising(double frequency, double root, double q, double rate) {
    const double inverse = 1 / root;
    const double middle = sqrt(root) / q;
    const Polynomial zeros{1, middle, root};
    const Polynomial poles{1, middle * inverse, inverse};
    if (q > 1.5) {
        return section(zeros, poles, frequency, rate);
    }
    // A shelf's corners are far apart, so each side is fitted through two points by itself. That is
    // three times as close as section(), but a sharp resonance could leave it with no real factor.
    struct Point {
        double x, per_x, weight, ratio_squared;
    };
    const double centre = frequency / rate;
    const double per_centre_squared = 1 / (centre * centre);
    const auto point = [&](double at) {
        const double x = x_at(at);
        const double warping = x / (pi * at * pi * at);
        return Point{x, 1 / x, warping * warping, at * at * per_centre_squared};
    };
    const double top = min(0.42, max(18'500 / rate, 1.5 * centre));
    const double closeness = centre * centre / (0.49 * top * top);
    const Point low = point(centre / sqrt(sqrt(1 + closeness * closeness)));
    const Point high = point(top);
    const double per_span = 1 / (high.x - low.x);
    const auto fitted = [&](Polynomial analogue) {
        const auto rise = [&](Point at) {
            const double real = 1 - analogue.square * at.ratio_squared;
            const double imaginary = analogue.linear * analogue.linear * at.ratio_squared;
            return ((real * real + imaginary) * at.weight - 1) * at.per_x;
        };
        const double tilt = (rise(high) - rise(low)) * per_span;
        return Magnitude{1, 0, rise(low) - tilt * low.x, tilt};
    };
    return {fitted(zeros), fitted(poles), 1};
}

}  // namespace detail

// Of the low or the high band. Half the gain in dB is at `frequency`. A q above 0.707 overshoots.
HEDDLE_DSP Fit shelf(Band band, double frequency, double gain_db, double q, double rate) {
    const double root = db_to_gain(band == Band::low ? gain_db / -2 : gain_db / 2);
    Fit fit = detail::rising(frequency, root, q, rate);
    // A low shelf is a gain, and a high shelf that undoes it.
    const double gain = band == Band::low ? 1 / (root * root) : 1;
    fit.zeros = {fit.zeros.constant * gain, fit.zeros.bend * gain, fit.zeros.loss * gain * gain,
                 fit.zeros.tilt * gain * gain};
    return fit;
}

}  // namespace heddle::matched
