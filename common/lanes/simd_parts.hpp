// What Lanes needs of the CPU: a value is as many vector registers as make 32 lanes.
#pragma once

#include <utility>

#include <xsimd/xsimd.hpp>

#include "common/lanes/scalar.hpp"

namespace heddle::parts {

template <class T>
using Part = xsimd::batch<T>;
using MaskPart = xsimd::batch_bool<float>;
inline constexpr int width = Part<float>::size;
inline constexpr int count = lane_count / width;

HEDDLE_DSP_INLINE void sync() {}

template <class Body>
HEDDLE_DSP_INLINE void each_lane(Body&& body) {
    for (int lane = 0; lane < lane_count; ++lane) {
        body(lane);
    }
}
template <class Body>
HEDDLE_DSP_INLINE void first_lane(Body&& body) {
    body();
}
template <class T>
HEDDLE_DSP_INLINE Part<T> load(const T* from, int part) {
    return Part<T>::load_unaligned(from + part * width);
}
template <class T>
HEDDLE_DSP_INLINE void store(T* to, int part, Part<T> value) {
    value.store_unaligned(to + part * width);
}
template <class T, class Body>
HEDDLE_DSP_INLINE void generate(Part<T>* to, Body&& body) {
    alignas(Part<T>) T values[lane_count];
    for (int lane = 0; lane < lane_count; ++lane) {
        values[lane] = body(lane);
    }
    HEDDLE_UNROLL
    for (int part = 0; part < count; ++part) {
        to[part] = load(values, part);
    }
}

// The compiler's own vector type, which can be indexed, converted and shuffled.
template <class T>
using Vector [[gnu::vector_size(width * sizeof(T))]] = T;
template <class T>
HEDDLE_DSP_INLINE Vector<T> vector(Part<T> part) {
    return reinterpret_cast<Vector<T>>(part.data);
}
template <class T>
HEDDLE_DSP_INLINE Part<T> part_of(Vector<T> value) {
    return reinterpret_cast<Part<T>::register_type>(value);
}

template <class T>
HEDDLE_DSP_INLINE T own(const Part<T>* value, int lane) {
    if (__builtin_constant_p(lane)) {
        return vector(value[lane / width])[lane % width];
    }
    // Indexing the vector would first copy all of it, for each lane.
    T result;
    __builtin_memcpy(&result, reinterpret_cast<const char*>(value) + lane * sizeof(T), sizeof(T));
    return result;
}

using xsimd::abs, xsimd::floor, xsimd::max, xsimd::min, xsimd::sqrt;

HEDDLE_DSP_INLINE Part<float> divided(Part<float> a, Part<float> b) { return a / b; }

#if defined(__AVX512F__)
// Here xsimd 8 rounds the product, which would give other poles than the GPU's.
HEDDLE_DSP_INLINE Part<float> fma(Part<float> a, Part<float> b, Part<float> c) {
    return _mm512_fmadd_ps(a, b, c);
}
#else
using xsimd::fma;
#endif

template <class T>
HEDDLE_DSP_INLINE Part<T> wrapping(Part<T> x) {
    return x;
}
// xsimd flips the sign with an instruction of its own, which cannot merge into an fma.
template <class T>
HEDDLE_DSP_INLINE Part<T> negated(Part<T> x) {
    return part_of<T>(-vector(x));
}
template <class To, class From>
HEDDLE_DSP_INLINE Part<To> convert(Part<From> x) {
#if defined(__SANITIZE_ADDRESS__)
    // The sanitizers see a value that does not fit only when it is converted alone.
    Vector<To> result{};
    for (int lane = 0; lane < width; ++lane) {
        result[lane] = static_cast<To>(vector(x)[lane]);
    }
    return part_of<To>(result);
#else
    return part_of<To>(__builtin_convertvector(vector(x), Vector<To>));
#endif
}
template <class T>
HEDDLE_DSP_INLINE MaskPart mask(xsimd::batch_bool<T> x) {
    return same_bits<MaskPart>(x);
}
template <class T>
HEDDLE_DSP_INLINE Part<T> choose(MaskPart condition, Part<T> yes, Part<T> no) {
    return xsimd::select(same_bits<xsimd::batch_bool<T>>(condition), yes, no);
}
HEDDLE_DSP_INLINE bool any(const MaskPart* condition) {
    MaskPart either = condition[0];
    HEDDLE_UNROLL
    for (int part = 1; part < count; ++part) {
        either = either | condition[part];
    }
    return xsimd::any(either);
}
HEDDLE_DSP_INLINE unsigned ballot(const MaskPart* condition) {
    int set[lane_count];
    HEDDLE_UNROLL
    for (int part = 0; part < count; ++part) {
        store(set, part, choose(condition[part], Part<int>(-1), Part<int>(0)));
    }
    unsigned bits = 0;
    for (int lane = 0; lane < lane_count; ++lane) {
        bits |= static_cast<unsigned>(set[lane]) & 1U << lane;
    }
    return bits;
}

template <class T>
HEDDLE_DSP_INLINE T broadcast(const Part<T>* value, int from) {
    if (__builtin_constant_p(from)) {
        return own(value, from);
    }
    // Indexing a vector by a variable would first copy it.
    T lane;
    __builtin_memcpy(&lane, reinterpret_cast<const char*>(value) + from * sizeof(T), sizeof(T));
    return lane;
}
template <class T>
HEDDLE_DSP_INLINE void permute(Part<T>* to, const Part<T>* value, const Part<int>* from) {
    generate(to, [&](int lane) { return own(value, own(from, lane) & (lane_count - 1)); });
}

template <int Start, int Flip, class T, int... Index>
HEDDLE_DSP_INLINE Part<T> shuffle(Part<T> low, Part<T> high, std::integer_sequence<int, Index...>) {
    return part_of<T>(
        __builtin_shufflevector(vector(low), vector(high), ((Index + Start) ^ Flip)...));
}
template <int Distance, class T>
HEDDLE_DSP_INLINE void butterfly(Part<T>* to, const Part<T>* value) {
    HEDDLE_UNROLL
    for (int part = 0; part < count; ++part) {
        const Part<T> from = value[part ^ (Distance / width)];
        to[part] =
            shuffle<0, Distance % width>(from, from, std::make_integer_sequence<int, width>{});
    }
}
template <int Start, class T>
HEDDLE_DSP_INLINE void window(Part<T>* to, const Part<T>* low, const Part<T>* high) {
    HEDDLE_UNROLL
    for (int part = 0; part < count; ++part) {
        const int first = part + Start / width;
        const int second = Start % width == 0 ? first : first + 1;
        to[part] = shuffle<Start % width, 0>(first < count ? low[first] : high[first - count],
                                             second < count ? low[second] : high[second - count],
                                             std::make_integer_sequence<int, width>{});
    }
}

}  // namespace heddle::parts
