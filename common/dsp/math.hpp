// Elementary functions for float, Floats and double. The C library's and CUDA's differ in the last
// bit, which a long resonator or a gate turns into a different sound; these give the same bits on
// every device that has FMA, and have no branches, so loops over them vectorise.
#pragma once

#include <numbers>

#include "common/lanes/lanes.hpp"

namespace heddle {

template <class T>
concept Real = std::floating_point<T> || std::same_as<T, Floats>;

inline constexpr double pi = std::numbers::pi;

namespace detail {

template <class T>
struct Format {
    using Scalar = float;
    static constexpr int mantissa_bits = 23, exp_terms = 7, log_terms = 4, sin_terms = 6;
    static constexpr float max_exponent = 125, rounder = 0x1.8p23F;
};
template <>
struct Format<double> {
    using Scalar = double;
    static constexpr int mantissa_bits = 52, exp_terms = 14, log_terms = 11, sin_terms = 11;
    static constexpr double max_exponent = 1020, rounder = 0x1.8p52;
};

constexpr double power_over_factorial(double base, int n) {
    return n == 0 ? 1 : power_over_factorial(base, n - 1) * base / n;
}
struct Exp2Series {
    static constexpr double term(int n) { return power_over_factorial(std::numbers::ln2, n); }
};
struct Log2Series {
    static constexpr double term(int n) { return 2 * std::numbers::log2e / (2 * n + 1); }
};
struct SinSeries {
    static constexpr double term(int n) {
        return power_over_factorial(2 * pi, 2 * n + 1) * (n % 2 == 0 ? 1 : -1);
    }
};

template <class Series, int Terms, int First = 0, class T>
HEDDLE_DSP_INLINE T horner(const T& x) {
    constexpr auto term = static_cast<Format<T>::Scalar>(Series::term(First));
    if constexpr (First + 1 == Terms) {
        return T(term);
    } else {
        return fma(horner<Series, Terms, First + 1>(x), x, T(term));
    }
}

}  // namespace detail

template <class T>
HEDDLE_DSP_INLINE T clamp(const T& x, const std::type_identity_t<T>& low,
                          const std::type_identity_t<T>& high) {
    return min(max(x, low), high);
}

// Exactly `from` at 0; within rounding of `to` at 1, unless the two are equal.
template <Real T>
HEDDLE_DSP_INLINE T lerp(const T& from, const T& to, const std::type_identity_t<T>& amount) {
    return fma(to - from, amount, from);
}
// Exact at both ends.
template <Real T>
HEDDLE_DSP_INLINE T crossfade(const T& from, const T& to, const std::type_identity_t<T>& amount) {
    return fma(to, amount, from * (T(1) - amount));
}

// An S-shaped rise with level ends, for x from 0 to 1.
template <Real T>
HEDDLE_DSP_INLINE T smoothstep(const T& x) {
    return x * x * fma(x, T(-2), T(3));
}

// The nearest whole number, for a magnitude below 2^22 (2^51 in double).
template <Real T>
HEDDLE_DSP_INLINE T nearest(const T& x) {
    const T rounder(+detail::Format<T>::rounder);
    return (x + rounder) - rounder;
}

// Exact for whole x. Never zero or infinite: it stops near the ends of the format.
template <Real T>
HEDDLE_DSP_INLINE T exp2(const T& unlimited) {
    using Format = detail::Format<T>;
    const T x = clamp(unlimited, T(-Format::max_exponent), T(+Format::max_exponent));
    const T shifted = x + T(+Format::rounder);
    const T fraction = x - (shifted - T(+Format::rounder));
    const T mantissa = detail::horner<detail::Exp2Series, Format::exp_terms>(fraction);
    return from_bits(to_bits(mantissa) + (to_bits(shifted) << Format::mantissa_bits));
}

// For x >= 0. Zero gives -127 (-1023 in double).
template <Real T>
HEDDLE_DSP_INLINE T log2(const T& x) {
    using Format = detail::Format<T>;
    const auto exponent =
        (to_bits(x) - to_bits(T(std::numbers::sqrt2 / 2))) >> Format::mantissa_bits;
    const T mantissa = from_bits(to_bits(x) - (exponent << Format::mantissa_bits));
    const T ratio = (mantissa - T(1)) / (mantissa + T(1));
    return fma(detail::horner<detail::Log2Series, Format::log_terms>(ratio * ratio), ratio,
               to_real(exponent));
}

// Angles are in turns: 1 is 2 pi.
template <Real T>
HEDDLE_DSP_INLINE T sin_turns(const T& turns) {
    const T wrapped = turns - nearest(turns);
    const T folded = max(min(wrapped, T(0.5) - wrapped), T(-0.5) - wrapped);
    return folded *
           detail::horner<detail::SinSeries, detail::Format<T>::sin_terms>(folded * folded);
}
template <Real T>
HEDDLE_DSP_INLINE T cos_turns(const T& turns) {
    return sin_turns(T(0.25) - abs(turns - nearest(turns)));
}
template <Real T>
HEDDLE_DSP_INLINE T tan_turns(const T& turns) {
    return sin_turns(turns) / cos_turns(turns);
}

template <Real T>
HEDDLE_DSP_INLINE T exp(const T& x) {
    return exp2(x * T(+std::numbers::log2e));
}
template <Real T>
HEDDLE_DSP_INLINE T log(const T& x) {
    return log2(x) * T(+std::numbers::ln2);
}
template <Real T>
HEDDLE_DSP_INLINE T pow(const T& base, const std::type_identity_t<T>& exponent) {
    return exp2(log2(base) * exponent);
}

inline constexpr double db_per_octave = 20 * std::numbers::ln2 / std::numbers::ln10;

// Exactly 1 at 0 dB.
template <Real T>
HEDDLE_DSP_INLINE T db_to_gain(const T& db) {
    return exp2(db * T(1 / db_per_octave));
}
template <Real T>
HEDDLE_DSP_INLINE T gain_to_db(const T& gain) {
    return log2(gain) * T(+db_per_octave);
}

}  // namespace heddle
