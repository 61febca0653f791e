// Stands in for the compiled parts of Highway.
#include <hwy/contrib/sort/vqsort.h>

#include <hwy/contrib/sort/vqsort-inl.h>

#include <cstdlib>

namespace hwy {

void Abort(const char* /*file*/, int /*line*/, const char* /*format*/, ...) {  // NOLINT(*-variadic-*)
  std::abort();
}

// The sort then takes its pivots from the clock.
bool Fill16BytesSecure(void* /*bytes*/) {
  return false;
}

void VQSort(std::uint64_t* HWY_RESTRICT keys, std::size_t n, SortAscending order) {
  HWY_NAMESPACE::VQSortStatic(keys, n, order);
}

void VQSort(std::int32_t* HWY_RESTRICT keys, std::size_t n, SortAscending order) {
  HWY_NAMESPACE::VQSortStatic(keys, n, order);
}

}  // namespace hwy
