#include "engine/net/kernels.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tabiya {
namespace {

void Update(Tile* sums, int tiles, RowList added, RowList removed) {
  for (int tile = 0; tile < tiles; ++tile) {
    std::array<int16_t, kTileWidth> sum = sums[tile].values;
    for (const Tile* row : added) {
      for (int i = 0; i < kTileWidth; ++i)
        sum[i] = static_cast<int16_t>(sum[i] + row[tile].values[i]);
    }
    for (const Tile* row : removed) {
      for (int i = 0; i < kTileWidth; ++i)
        sum[i] = static_cast<int16_t>(sum[i] - row[tile].values[i]);
    }
    sums[tile].values = sum;
  }
}

uint32_t ScreluDot(const Tile* sums, const Tile* weights, int tiles) {
  uint32_t total = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    for (int i = 0; i < kTileWidth; ++i) {
      const auto clipped = std::clamp<int16_t>(sums[tile].values[i], 0, Net::kActivationMax);
      total += static_cast<int16_t>(clipped * weights[tile].values[i]) * clipped;
    }
  }
  return total;
}

#ifdef __x86_64__

// NOLINTBEGIN(portability-simd-intrinsics): the portable versions are above.
constexpr int kRegisters = sizeof(Tile) / sizeof(__m256i);

[[gnu::target("avx2")]] __m256i Load(const Tile* tiles, int index) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(tiles) + index);
}

// Holds `kTiles` in registers, so that each row is visited once for all of them.
template <int kTiles>
[[gnu::target("avx2")]] void UpdatePart(Tile* sums, int first, RowList added, RowList removed) {
  constexpr int kCount = kTiles * kRegisters;
  __m256i sum[kCount];  // NOLINT(*-avoid-c-arrays): std::array would drop the type's attributes.
  for (int i = 0; i < kCount; ++i) sum[i] = Load(sums + first, i);
  for (const Tile* row : added) {
    for (int i = 0; i < kCount; ++i) sum[i] = _mm256_add_epi16(sum[i], Load(row + first, i));
  }
  for (const Tile* row : removed) {
    for (int i = 0; i < kCount; ++i) sum[i] = _mm256_sub_epi16(sum[i], Load(row + first, i));
  }
#pragma GCC unroll 16
  for (int i = 0; i < kCount; ++i)
    _mm256_store_si256(reinterpret_cast<__m256i*>(sums + first) + i, sum[i]);
}

[[gnu::target("avx2")]] void UpdateAvx2(Tile* sums, int tiles, RowList added, RowList removed) {
  int first = 0;
  for (; first + 4 <= tiles; first += 4) UpdatePart<4>(sums, first, added, removed);
  for (; first < tiles; ++first) UpdatePart<1>(sums, first, added, removed);
}

[[gnu::target("avx2")]] uint32_t ScreluDotAvx2(const Tile* sums, const Tile* weights, int tiles) {
  const __m256i zero = _mm256_setzero_si256();
  const __m256i full = _mm256_set1_epi16(Net::kActivationMax);
  __m256i total = zero;
  for (int tile = 0; tile < tiles; ++tile) {
    for (int i = 0; i < kRegisters; ++i) {
      const __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(Load(sums + tile, i), zero), full);
      total = _mm256_add_epi32(
          total, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, Load(weights + tile, i)), clipped));
    }
  }
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
  half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
  return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 1)));
}

constexpr int kWideRegisters = sizeof(Tile) / sizeof(__m512i);

[[gnu::target("avx512bw")]] __m512i LoadWide(const Tile* tiles, int index) {
  return _mm512_load_si512(reinterpret_cast<const __m512i*>(tiles) + index);
}

template <int kTiles>
[[gnu::target("avx512bw")]] void UpdateWidePart(Tile* sums, int first, RowList added,
                                                RowList removed) {
  constexpr int kCount = kTiles * kWideRegisters;
  __m512i sum[kCount];  // NOLINT(*-avoid-c-arrays)
  for (int i = 0; i < kCount; ++i) sum[i] = LoadWide(sums + first, i);
  for (const Tile* row : added) {
    for (int i = 0; i < kCount; ++i) sum[i] = _mm512_add_epi16(sum[i], LoadWide(row + first, i));
  }
  for (const Tile* row : removed) {
    for (int i = 0; i < kCount; ++i) sum[i] = _mm512_sub_epi16(sum[i], LoadWide(row + first, i));
  }
#pragma GCC unroll 16
  for (int i = 0; i < kCount; ++i)
    _mm512_store_si512(reinterpret_cast<__m512i*>(sums + first) + i, sum[i]);
}

[[gnu::target("avx512bw")]] void UpdateAvx512(Tile* sums, int tiles, RowList added,
                                              RowList removed) {
  int first = 0;
  for (; first + 4 <= tiles; first += 4) UpdateWidePart<4>(sums, first, added, removed);
  for (; first < tiles; ++first) UpdateWidePart<1>(sums, first, added, removed);
}

[[gnu::target("avx512bw")]] uint32_t ScreluDotAvx512(const Tile* sums, const Tile* weights,
                                                     int tiles) {
  const __m512i zero = _mm512_setzero_si512();
  const __m512i full = _mm512_set1_epi16(Net::kActivationMax);
  __m512i total = zero;
  for (int i = 0; i < tiles * kWideRegisters; ++i) {
    const __m512i clipped = _mm512_min_epi16(_mm512_max_epi16(LoadWide(sums, i), zero), full);
    total = _mm512_add_epi32(
        total, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, LoadWide(weights, i)), clipped));
  }
  const auto lanes = std::bit_cast<std::array<uint32_t, sizeof(total) / sizeof(uint32_t)>>(total);
  return std::reduce(lanes.begin(), lanes.end());
}
// NOLINTEND(portability-simd-intrinsics)

#endif

}  // namespace

std::vector<Kernels> SupportedKernels() {
  std::vector<Kernels> kernels = {{"portable", Update, ScreluDot}};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) kernels.push_back({"AVX2", UpdateAvx2, ScreluDotAvx2});
  if (__builtin_cpu_supports("avx512bw"))
    kernels.push_back({"AVX-512", UpdateAvx512, ScreluDotAvx512});
#endif
  return kernels;
}

const Kernels& ChosenKernels() {
  static const Kernels kChosen = std::getenv("TABIYA_PORTABLE") != nullptr
                                     ? SupportedKernels().front()
                                     : SupportedKernels().back();
  return kChosen;
}

}  // namespace tabiya
