// Eight floats at a time. There is no fused arithmetic and sums are in a fixed order, so AVX2 gives
// the same results as the portable code.
#pragma once

#include "engine/train/model.h"

#ifdef __x86_64__
#define TABIYA_VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define TABIYA_VECTORISED
#endif

namespace tabiya {

using Lanes [[gnu::vector_size(32), gnu::may_alias]] = float;
inline constexpr int kLanesPerStrip = sizeof(Strip) / sizeof(Lanes);

inline Lanes* LanesOf(Strip& strip) { return reinterpret_cast<Lanes*>(&strip); }
inline const Lanes* LanesOf(const Strip& strip) { return reinterpret_cast<const Lanes*>(&strip); }

}  // namespace tabiya
