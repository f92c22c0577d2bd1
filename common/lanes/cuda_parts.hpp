// What Lanes needs of the GPU: a value is one register in each thread of a warp. This is the only
// DSP file that another GPU vendor would have to replace.
#pragma once

#include "common/lanes/scalar.hpp"

namespace heddle::parts {

template <class T>
using Part = T;
using MaskPart = bool;
inline constexpr int count = 1;
inline constexpr unsigned whole_warp = 0xffffffffU;

HEDDLE_DSP_INLINE int lane() { return static_cast<int>(threadIdx.x) % lane_count; }
HEDDLE_DSP_INLINE void sync() { __syncwarp(); }

template <class Body>
HEDDLE_DSP_INLINE void each_lane(Body&& body) {
    body(lane());
}
template <class Body>
HEDDLE_DSP_INLINE void first_lane(Body&& body) {
    if (lane() == 0) {
        body();
    }
}
template <class T, class Body>
HEDDLE_DSP_INLINE void generate(T* to, Body&& body) {
    *to = body(lane());
}
template <class T>
HEDDLE_DSP_INLINE T own(const T* value, int /*lane*/) {
    return *value;
}
template <class T>
HEDDLE_DSP_INLINE T load(const T* from, int /*part*/) {
    return from[lane()];
}
template <class T>
HEDDLE_DSP_INLINE void store(T* to, int /*part*/, T value) {
    to[lane()] = value;
}

using heddle::abs, heddle::floor, heddle::fma, heddle::select;

// The compiler's own division and square root branch on extreme operands, zero among them, which
// keeps one from overlapping the next. These have no branch. For zero, infinity and sizes from
// 1e-30 to 1e30 they give what IEEE does, but for the sign of a zero.
HEDDLE_DSP_INLINE float divided(float a, float b) {
    float rough = 0;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(rough) : "f"(b));
    const float inverse = fma(rough, fma(-b, rough, 1.0F), rough);
    const float near = a * inverse;
    const float exact = fma(fma(-b, near, a), inverse, near);
    return isnan(exact) ? a * rough : exact;
}
HEDDLE_DSP_INLINE float sqrt(float x) {
    float inverse = 0;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    const float near = x * inverse;
    const float exact = fma(fma(-near, near, x), inverse * 0.5F, near);
    return isnan(exact) && x >= 0 ? x : exact;
}

HEDDLE_DSP_INLINE float min(float a, float b) { return fminf(a, b); }
HEDDLE_DSP_INLINE float max(float a, float b) { return fmaxf(a, b); }
HEDDLE_DSP_INLINE int min(int a, int b) { return heddle::min(a, b); }
HEDDLE_DSP_INLINE int max(int a, int b) { return heddle::max(a, b); }

// Integers wrap, as they do in the CPU's vector units.
template <class T>
using Wrapping = std::conditional_t<std::integral<T>, unsigned, T>;
template <class T>
HEDDLE_DSP_INLINE Wrapping<T> wrapping(T x) {
    return static_cast<Wrapping<T>>(x);
}

template <class T>
HEDDLE_DSP_INLINE T negated(T x) {
    return -x;
}
template <class To, class From>
HEDDLE_DSP_INLINE To convert(From x) {
    return static_cast<To>(x);
}
HEDDLE_DSP_INLINE bool mask(bool x) { return x; }
template <class T>
HEDDLE_DSP_INLINE T choose(bool condition, T yes, T no) {
    return condition ? yes : no;
}
HEDDLE_DSP_INLINE bool any(const bool* condition) { return __any_sync(whole_warp, *condition); }
HEDDLE_DSP_INLINE unsigned ballot(const bool* condition) {
    return __ballot_sync(whole_warp, *condition);
}

template <class T>
HEDDLE_DSP_INLINE T broadcast(const T* value, int from) {
    return __shfl_sync(whole_warp, *value, from);
}
template <class T>
HEDDLE_DSP_INLINE void permute(T* to, const T* value, const int* from) {
    *to = __shfl_sync(whole_warp, *value, *from);
}
template <int Distance, class T>
HEDDLE_DSP_INLINE void butterfly(T* to, const T* value) {
    *to = __shfl_xor_sync(whole_warp, *value, Distance);
}
template <int Start, class T>
HEDDLE_DSP_INLINE void window(T* to, const T* low, const T* high) {
    *to = __shfl_sync(whole_warp, lane() >= Start ? *low : *high, lane() + Start);
}

}  // namespace heddle::parts
