#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/json.h"

namespace seeit {

// An entry says where a tensor lies. Whether it ends within the file is checked once its type is known.
struct GgufEntry {
  std::string name;
  std::vector<std::int64_t> shape;  // The rows come first, as in transformers.
  std::uint32_t type = 0;
  std::shared_ptr<const File> file;
  std::uint64_t offset = 0;  // In bytes from the start of the file.

  // Ollama keeps the parts of a model that see and hear in the same file.
  bool sees_pictures() const {
    return name.starts_with("v.") || name.starts_with("a.") || name.starts_with("mm.") ||
           name.starts_with("model.vision_tower.");
  }
};

// A header holds all of a GGUF model but its weights. A model that is split has the entries of every part.
struct GgufHeader {
  std::vector<fs::path> files;
  Json metadata;
  std::vector<GgufEntry> entries;
};

// `path` may be any part of a split model. Nothing is allocated for a count that the file cannot hold.
GgufHeader read_gguf_header(const fs::path& path);

// Lists all the parts that a name such as "x-00002-of-00003.gguf" implies. Any other name is its only part.
std::vector<std::string> gguf_parts(const std::string& name);

// Judges by the first bytes, since Ollama's files have no extension.
bool is_gguf_file(const fs::path& path);

[[noreturn]] void refuse_damaged(const fs::path& file, std::string_view fault);

}  // namespace seeit
