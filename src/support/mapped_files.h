#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

// Reading a mapped file that has been cut short raises a signal. These let its handler say which file it was.
namespace seeit {

// The name is known for as long as the result lives.
std::shared_ptr<void> name_mapping(std::span<const std::byte> memory, std::string name);

// It is empty for an address in no named mapping. A signal handler may call this.
std::string_view mapping_name(const void* address);

}  // namespace seeit
