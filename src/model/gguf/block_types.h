#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/block_form.h"
#include "model/number_format.h"

namespace seeit {

// A GGUF tensor's type says how many bytes hold how many weights, and how.
struct BlockType {
  std::uint32_t id = 0;
  std::string_view name;
  int weights = 1;
  int bytes = 0;
  NumberFormat format = NumberFormat::kBlocks;
  BlockForm form;
  // Turns `bytes` bytes into weights / 32 blocks, with the same numbers. A type of plain floats has none.
  void (*decode)(const std::uint8_t* in, CodedBlock* out) = nullptr;
  bool widened = false;  // If so, our form has more bits for each code than the file.
};

// Throws for a type that we cannot read. `tensor` is for the message.
const BlockType& block_type(std::uint32_t id, std::string_view tensor);

// Names a file's mix of types, such as Q4_K_M, from its "general.file_type". It is empty if we know no such
// mix.
std::string_view mix_name(std::int64_t file_type);

}  // namespace seeit
