#include "system/targets.h"

#include <hwy/detect_targets.h>

#include <atomic>

#include "system/machine.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

struct Target {
  std::string_view name;
  std::int64_t bit;
};

/// Best first, in the order of VIDA_DISPATCH.
constexpr std::array<Target, 6> kTargets{{{"avx512", HWY_AVX3_DL},
                                          {"avx512bw", HWY_AVX3},
                                          {"avx2", HWY_AVX2},
                                          {"sse4", HWY_SSE4},
                                          {"neon", HWY_NEON},
                                          {"portable", HWY_EMU128 | HWY_WASM}}};

std::atomic<std::int64_t> allowed_targets{~std::int64_t{0}};

std::int64_t runnable_targets() {
  std::int64_t targets = HWY_STATIC_TARGET;
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 =
      sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512bw = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
  // What Ice Lake and Zen 4 added, as far as the kernels use it.
  const bool avx512 = avx512bw && __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                      __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq");
  targets |= (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512bw ? HWY_AVX3 : 0) | (avx512 ? HWY_AVX3_DL : 0);
#elif HWY_ARCH_ARM_A64
  targets |= HWY_NEON;
#endif
  return targets & HWY_TARGETS;
}

}  // namespace

std::size_t chosen_target() {
  const std::int64_t targets = runnable_targets() & allowed_targets;
  std::size_t place = 0;
  while ((kTargets[place].bit & targets) == 0) ++place;
  return place;
}

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const Target& target : kTargets) {
    if ((target.bit & runnable_targets()) != 0) names.emplace_back(target.name);
  }
  return names;
}

std::string instruction_set() { return std::string(kTargets[chosen_target()].name); }

void force_instruction_set(std::string_view name) {
  for (const Target& target : kTargets) {
    if ((target.bit & runnable_targets()) == 0 || target.name != ascii_lower(name)) continue;
    allowed_targets = target.bit;
    return;
  }
  std::string choices;
  for (const std::string& choice : instruction_sets()) choices += (choices.empty() ? "" : ", ") + choice;
  throw InputError(tr("this machine has no instruction set \"{}\": choose one of {}", printable(name), choices));
}

}  // namespace vida
