// The marks that let one source compile for the GPU and for each of the CPU's instruction sets.
// HEDDLE_INLINED goes after the parameters of a lambda whose captures must stay in registers.
#pragma once

#if defined(__CUDACC__)

#define HEDDLE_DSP __device__ inline
#define HEDDLE_DSP_INLINE __device__ __forceinline__
#define HEDDLE_DSP_OUTLINED __device__ __noinline__ inline
#define HEDDLE_TABLE static __device__ constexpr
#define HEDDLE_UNROLL _Pragma("unroll")
#define HEDDLE_NO_UNROLL _Pragma("unroll 1")
#define HEDDLE_UNROLL_ON_GPU HEDDLE_UNROLL
#define HEDDLE_INLINED __attribute__((always_inline))

#else

// The tag gives each instruction set's copy of a function its own symbol. Without it the linker
// would keep one copy, perhaps one that the user's CPU cannot run. Lambdas take the tag of the
// function about them, so even one that is always inlined needs it.
#if defined(__AVX512F__)
#define HEDDLE_TARGET_TAG "avx512"
#elif defined(__AVX2__)
#define HEDDLE_TARGET_TAG "avx2"
#else
#define HEDDLE_TARGET_TAG "baseline"
#endif

// AddressSanitizer takes GCC many minutes for a processor that is all inlined and unrolled.
#if defined(__SANITIZE_ADDRESS__)
#define HEDDLE_INLINED
#define HEDDLE_UNROLL
#else
#define HEDDLE_INLINED __attribute__((always_inline))
#define HEDDLE_UNROLL _Pragma("GCC unroll 32")
#endif

#define HEDDLE_DSP __attribute__((abi_tag(HEDDLE_TARGET_TAG))) inline
#define HEDDLE_DSP_INLINE HEDDLE_INLINED HEDDLE_DSP
#define HEDDLE_DSP_OUTLINED __attribute__((noinline)) HEDDLE_DSP
#define HEDDLE_TABLE inline constexpr
#define HEDDLE_NO_UNROLL _Pragma("GCC unroll 1")
#define HEDDLE_UNROLL_ON_GPU HEDDLE_NO_UNROLL

#endif

namespace heddle {

// For choosing block sizes only: both sides must compute the same sound.
#if defined(__CUDACC__)
inline constexpr bool on_gpu = true;
#else
inline constexpr bool on_gpu = false;
#endif

inline constexpr int lane_count = 32;

}  // namespace heddle
