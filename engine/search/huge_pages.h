// An allocator for large tables that are read at random, where a miss in the TLB costs as much as
// one in the cache.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace tabiya {

template <typename T>
struct HugePageAllocator {
  using value_type = T;

  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  T* allocate(size_t count) {
    const size_t bytes = count * sizeof(T);
    void* memory = ::operator new(bytes, AlignmentFor(bytes));
    // Only a hint: the kernel may have huge pages turned off.
    if (bytes >= kHugePageBytes) madvise(memory, bytes, MADV_HUGEPAGE);
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, size_t count) {
    ::operator delete(memory, AlignmentFor(count * sizeof(T)));
  }
  // NOLINTEND(readability-identifier-naming)

  bool operator==(const HugePageAllocator&) const = default;

 private:
  static constexpr size_t kHugePageBytes = size_t{2} << 20;

  static std::align_val_t AlignmentFor(size_t bytes) {
    return std::align_val_t{bytes >= kHugePageBytes ? kHugePageBytes : alignof(T)};
  }
};

}  // namespace tabiya
