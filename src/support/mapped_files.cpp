#include "support/mapped_files.h"

#include <array>
#include <atomic>
#include <functional>

namespace seeit {
namespace {

struct Mapping {
  std::span<const std::byte> memory;
  std::string name;
};

// A handler can take no lock. At most two models are loaded at once, so a few places are enough.
constinit std::array<std::atomic<const Mapping*>, 8> places{};  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

std::shared_ptr<void> name_mapping(std::span<const std::byte> memory, std::string name) {
  auto mapping = std::make_shared<const Mapping>(Mapping{memory, std::move(name)});
  for (auto& place : places) {
    const Mapping* free = nullptr;
    if (place.compare_exchange_strong(free, mapping.get()))
      return {&place, [mapping](std::atomic<const Mapping*>* own) { *own = nullptr; }};
  }
  return nullptr;
}

std::string_view mapping_name(const void* address) {
  constexpr std::less<const void*> kBefore;
  for (const Mapping* mapping : places) {
    if (mapping == nullptr || kBefore(address, mapping->memory.data())) continue;
    if (kBefore(address, mapping->memory.data() + mapping->memory.size())) return mapping->name;
  }
  return {};
}

}  // namespace seeit
