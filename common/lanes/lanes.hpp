// Lanes<T>: 32 floats or ints that are computed together, by a warp or by the CPU's vector units.
//
// Code that uses it must branch only on values that are the same in every lane. Plain variables
// are such values, outside the bodies given to generate() and each_lane(). A Lanes value is a local
// variable: what must last goes in a Row (common/lanes/storage.hpp).
#pragma once

#if defined(__CUDACC__)
#include "common/lanes/cuda_parts.hpp"
#else
#include "common/lanes/simd_parts.hpp"
#endif

// The body of a function that computes `expression` for each part `i` of its result.
#define HEDDLE_PARTWISE(Result, expression)  \
    Result result;                           \
    HEDDLE_UNROLL                            \
    for (int i = 0; i < parts::count; ++i) { \
        result.part[i] = (expression);       \
    }                                        \
    return result

namespace heddle {

struct Mask {
    parts::MaskPart part[parts::count];

    friend HEDDLE_DSP_INLINE Mask operator&(const Mask& a, const Mask& b) {
        HEDDLE_PARTWISE(Mask, a.part[i] && b.part[i]);
    }
    friend HEDDLE_DSP_INLINE Mask operator|(const Mask& a, const Mask& b) {
        HEDDLE_PARTWISE(Mask, a.part[i] || b.part[i]);
    }
    friend HEDDLE_DSP_INLINE Mask operator!(const Mask& a) { HEDDLE_PARTWISE(Mask, !a.part[i]); }
};

template <class T>
struct Lanes {
    using Part = parts::Part<T>;
    Part part[parts::count];

    Lanes() = default;
    HEDDLE_DSP_INLINE Lanes(T value) {
        HEDDLE_UNROLL
        for (Part& each : part) {
            each = Part(value);
        }
    }

    // Only inside generate() or each_lane(), and only with the lane that they pass.
    HEDDLE_DSP_INLINE T operator[](int lane) const { return parts::own(part, lane); }

    // clang-format off
#define HEDDLE_ARITHMETIC(op)                                                             \
    friend HEDDLE_DSP_INLINE Lanes operator op(const Lanes& a, const Lanes& b) {          \
        HEDDLE_PARTWISE(Lanes, parts::wrapping(a.part[i]) op parts::wrapping(b.part[i])); \
    }                                                                                     \
    HEDDLE_DSP_INLINE Lanes& operator op##=(const Lanes& b) { return *this = *this op b; }
#define HEDDLE_COMPARISON(op)                                                   \
    friend HEDDLE_DSP_INLINE Mask operator op(const Lanes& a, const Lanes& b) { \
        HEDDLE_PARTWISE(Mask, parts::mask(a.part[i] op b.part[i]));             \
    }
    HEDDLE_ARITHMETIC(+) HEDDLE_ARITHMETIC(-) HEDDLE_ARITHMETIC(*)
    HEDDLE_ARITHMETIC(&) HEDDLE_ARITHMETIC(|) HEDDLE_ARITHMETIC(^)
    HEDDLE_COMPARISON(<) HEDDLE_COMPARISON(<=) HEDDLE_COMPARISON(==)
    HEDDLE_COMPARISON(>) HEDDLE_COMPARISON(>=) HEDDLE_COMPARISON(!=)
    // clang-format on
#undef HEDDLE_ARITHMETIC
#undef HEDDLE_COMPARISON

    friend HEDDLE_DSP_INLINE Lanes operator/(const Lanes& a, const Lanes& b) {
        HEDDLE_PARTWISE(Lanes, parts::divided(a.part[i], b.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes operator-(const Lanes& a) {
        HEDDLE_PARTWISE(Lanes, parts::negated(a.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes operator<<(const Lanes& a, int bits) {
        HEDDLE_PARTWISE(Lanes, a.part[i] << bits);
    }
    // Keeps the sign.
    friend HEDDLE_DSP_INLINE Lanes operator>>(const Lanes& a, int bits) {
        HEDDLE_PARTWISE(Lanes, a.part[i] >> bits);
    }
    friend HEDDLE_DSP_INLINE Lanes select(const Mask& mask, const Lanes& yes, const Lanes& no) {
        HEDDLE_PARTWISE(Lanes, parts::choose(mask.part[i], yes.part[i], no.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes min(const Lanes& a, const Lanes& b) {
        HEDDLE_PARTWISE(Lanes, parts::min(a.part[i], b.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes max(const Lanes& a, const Lanes& b) {
        HEDDLE_PARTWISE(Lanes, parts::max(a.part[i], b.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes abs(const Lanes& a) {
        HEDDLE_PARTWISE(Lanes, parts::abs(a.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes sqrt(const Lanes& a) {
        HEDDLE_PARTWISE(Lanes, parts::sqrt(a.part[i]));
    }
    friend HEDDLE_DSP_INLINE Lanes floor(const Lanes& a) {
        HEDDLE_PARTWISE(Lanes, parts::floor(a.part[i]));
    }
    // a * b + c. Nothing is contracted unless it is written this way.
    friend HEDDLE_DSP_INLINE Lanes fma(const Lanes& a, const Lanes& b, const Lanes& c) {
        HEDDLE_PARTWISE(Lanes, parts::fma(a.part[i], b.part[i], c.part[i]));
    }
};

using Floats = Lanes<float>;
using Ints = Lanes<int>;

HEDDLE_DSP_INLINE Ints to_int(const Floats& x) {
    HEDDLE_PARTWISE(Ints, parts::convert<int>(x.part[i]));
}
HEDDLE_DSP_INLINE Floats to_real(const Ints& x) {
    HEDDLE_PARTWISE(Floats, parts::convert<float>(x.part[i]));
}
HEDDLE_DSP_INLINE Ints to_bits(const Floats& x) {
    HEDDLE_PARTWISE(Ints, same_bits<Ints::Part>(x.part[i]));
}
HEDDLE_DSP_INLINE Floats from_bits(const Ints& x) {
    HEDDLE_PARTWISE(Floats, same_bits<Floats::Part>(x.part[i]));
}

// Lane n is body(n): the way out to scalar code, doubles and branches. No Lanes operation may be
// used inside.
template <class Body>
HEDDLE_DSP_INLINE auto generate(Body&& body) {
    Lanes<decltype(body(0))> result;
    parts::generate(result.part, body);
    return result;
}
HEDDLE_DSP_INLINE Ints lane_index() {
    return generate([](int lane) { return lane; });
}

// Lane n reads or writes element n, at any alignment. See sync_lanes().
template <class T>
HEDDLE_DSP_INLINE Lanes<T> load(const T* from) {
    HEDDLE_PARTWISE(Lanes<T>, parts::load(from, i));
}
template <class T>
HEDDLE_DSP_INLINE void store(T* to, const std::type_identity_t<Lanes<T>>& value) {
    HEDDLE_UNROLL
    for (int i = 0; i < parts::count; ++i) {
        parts::store(to, i, value.part[i]);
    }
}
template <class T>
HEDDLE_DSP_INLINE Lanes<T> gather(const T* from, const Ints& index) {
    return generate([&](int lane) { return from[index[lane]]; });
}

// Must stand between a lane's write to memory and any other lane's read or write of that place,
// and between a read and another lane's later write. Free on the CPU.
HEDDLE_DSP_INLINE void sync_lanes() { parts::sync(); }

// Runs body(lane) for every lane, in no set order, with sync_lanes() on both sides.
template <class Body>
HEDDLE_DSP_INLINE void each_lane(Body&& body) {
    sync_lanes();
    parts::each_lane(body);
    sync_lanes();
}
// Runs body() in one lane, with sync_lanes() on both sides. Its results must go to memory.
template <class Body>
HEDDLE_DSP_INLINE void once(Body&& body) {
    sync_lanes();
    parts::first_lane(body);
    sync_lanes();
}

HEDDLE_DSP_INLINE bool any(const Mask& mask) { return parts::any(mask.part); }
HEDDLE_DSP_INLINE bool all(const Mask& mask) { return !any(!mask); }
// Bit n is lane n.
HEDDLE_DSP_INLINE unsigned ballot(const Mask& mask) { return parts::ballot(mask.part); }

template <class T>
HEDDLE_DSP_INLINE T broadcast(const Lanes<T>& value, int lane) {
    return parts::broadcast(value.part, lane);
}
template <class T>
HEDDLE_DSP_INLINE T last(const Lanes<T>& value) {
    return broadcast(value, lane_count - 1);
}
// Lane n takes lane from[n]. Slow on the CPU.
template <class T>
HEDDLE_DSP_INLINE Lanes<T> permute(const Lanes<T>& value, const Ints& from) {
    Lanes<T> result;
    parts::permute(result.part, value.part, from.part);
    return result;
}
// Lane n takes lane n ^ Distance.
template <int Distance, class T>
HEDDLE_DSP_INLINE Lanes<T> butterfly(const Lanes<T>& value) {
    Lanes<T> result;
    parts::butterfly<Distance>(result.part, value.part);
    return result;
}
// Lane n takes lane n - Distance, and the first lanes take the last of `earlier`. When lanes are
// time, this is a delay.
template <int Distance, class T>
HEDDLE_DSP_INLINE Lanes<T> shift_up(const Lanes<T>& value,
                                    const std::type_identity_t<Lanes<T>>& earlier) {
    Lanes<T> result;
    parts::window<lane_count - Distance>(result.part, earlier.part, value.part);
    return result;
}
// Lane n takes lane n + Distance, and the last lanes take the first of `later`.
template <int Distance, class T>
HEDDLE_DSP_INLINE Lanes<T> shift_down(const Lanes<T>& value,
                                      const std::type_identity_t<Lanes<T>>& later) {
    return shift_up<lane_count - Distance>(later, value);
}

// Combines all lanes in an order that is the same on every device.
template <class T, class Combine>
HEDDLE_DSP_INLINE T reduce(Lanes<T> value, Combine&& combine) {
    value = combine(value, butterfly<16>(value));
    value = combine(value, butterfly<8>(value));
    value = combine(value, butterfly<4>(value));
    value = combine(value, butterfly<2>(value));
    return parts::own(combine(value, butterfly<1>(value)).part, 0);
}
template <class T>
HEDDLE_DSP_INLINE T sum(const Lanes<T>& value) {
    return reduce(value, [](const Lanes<T>& a, const Lanes<T>& b) { return a + b; });
}
template <class T>
HEDDLE_DSP_INLINE T highest(const Lanes<T>& value) {
    return reduce(value, [](const Lanes<T>& a, const Lanes<T>& b) { return max(a, b); });
}
template <class T>
HEDDLE_DSP_INLINE T lowest(const Lanes<T>& value) {
    return reduce(value, [](const Lanes<T>& a, const Lanes<T>& b) { return min(a, b); });
}

}  // namespace heddle
