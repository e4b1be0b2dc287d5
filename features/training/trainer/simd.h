// SIMD: eight floats at a time. There is no fused arithmetic and sums are in a fixed order, so AVX2
// gives the same results as the portable code.
#pragma once

#include "features/training/trainer/model.h"

#ifdef __x86_64__
#define TABIYA_VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define TABIYA_VECTORISED
#endif

namespace tabiya {

using FloatVector [[gnu::vector_size(32), gnu::may_alias]] = float;
inline constexpr int kVectorsPerRow = sizeof(TileRow) / sizeof(FloatVector);

inline FloatVector* VectorsOf(TileRow& row) { return reinterpret_cast<FloatVector*>(&row); }
inline const FloatVector* VectorsOf(const TileRow& row) {
  return reinterpret_cast<const FloatVector*>(&row);
}

}  // namespace tabiya
