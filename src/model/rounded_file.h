#pragma once

#include <functional>

#include "model/checkpoint.h"
#include "support/json.h"

// A safetensors file whose layers are rounded to 8 bits already, so that a browser has less to download. It
// gives the same scores as the file that it was made from. A rounded matrix has the type U8 and the shape
// [rows, blocks, 34], or [experts, rows, blocks, 34]: each block is a bfloat16 scale and 32 codes.
namespace seeit {

// The file has this in its metadata, and the config.json beside it has it as a field.
constexpr const char* kRoundedMark = "seeit_rounded";

void write_rounded_file(const Checkpoint& checkpoint, const std::function<void(std::string_view)>& write);

// Null unless the entry `name` of a rounded file's header is a rounded matrix.
SharedTensor rounded_tensor(const Json& header, const std::string& name, std::shared_ptr<const File> file,
                            std::uint64_t offset, std::uint64_t bytes);

}  // namespace seeit
