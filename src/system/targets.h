// The instruction sets that the kernels are compiled for, and the choice among them. Include it before any of
// Highway's headers.
#pragma once

#include <array>
#include <cstddef>

// The kernels keep vectors in structs, which rules out the sizeless ones of SVE and RVV, and reinterpret lanes, which
// rules out the one-lane scalar target: emulated 128-bit vectors are the fallback. Targets between those kept would
// only lengthen the build.
#define HWY_WANT_AVX3_DL
#ifdef VIDA_FEW_TARGETS  // For builds that must be quick.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_NEON | HWY_WASM | HWY_EMU128))
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128))
#endif
#define HWY_BROKEN_EMU128 0
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C

// True in the code for either generation of AVX-512.
#define VIDA_AVX512 (HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL)

namespace vida {
/// The place, in the list below, of the instruction set in use.
std::size_t chosen_target();
}  // namespace vida

// Highway's own dispatch is in its shared library, which spends 4 ms calibrating a timer in every process that loads
// it.
#define VIDA_DISPATCH(function)                                                                                      \
  (std::array<decltype(&HWY_STATIC_DISPATCH(function)), 6>{                                                          \
      HWY_CHOOSE_AVX3_DL(function), HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
      HWY_CHOOSE_NEON(function), &HWY_STATIC_DISPATCH(function)}[vida::chosen_target()])
