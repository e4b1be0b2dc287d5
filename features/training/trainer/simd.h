// SIMD: eight or sixteen floats at a time. There is no fused arithmetic and sums are in a fixed
// order, so AVX2 and AVX-512 give the same results as the portable code.
#pragma once

#include <cstdlib>

#include "features/training/trainer/model.h"

// TABIYA_VECTORISED compiles a function for each instruction set, and chooses when the program
// starts. TABIYA_WIDE is for one that is called only if HasWideVectors().
// ThreadSanitizer would instrument the choosing, which runs before it has started.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define TABIYA_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#define TABIYA_WIDE [[gnu::target("avx512f")]]
#else
#define TABIYA_VECTORISED
#define TABIYA_WIDE
#endif

namespace tabiya {

inline bool HasWideVectors() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512f") && std::getenv("TABIYA_PORTABLE") == nullptr;
#else
  return false;
#endif
}

// A tile's row as vectors of `kLanes` floats.
template <int kLanes>
struct RowVectors {
  using Vector [[gnu::vector_size(kLanes * sizeof(float)), gnu::may_alias]] = float;
  static constexpr int kCount = kTileWidth / kLanes;

  static Vector* Of(TileRow& row) { return reinterpret_cast<Vector*>(&row); }
  static const Vector* Of(const TileRow& row) { return reinterpret_cast<const Vector*>(&row); }
};

}  // namespace tabiya
