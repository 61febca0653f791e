#pragma once

#include <string>
#include <vector>

#include "model/checkpoint.h"

namespace seeit {

// Reads a Hugging Face folder: config.json, and model.safetensors or the shards that its index lists.
class Safetensors : public Checkpoint {
 public:
  static constexpr const char* kSingleFile = "model.safetensors";
  static constexpr const char* kIndexFile = "model.safetensors.index.json";

  static std::vector<std::string> shard_names(const fs::path& index);
  // Lists the tensors of one file. It reads only the header.
  static Tensors tensors_in(const fs::path& file);

  Safetensors(const fs::path& folder, std::optional<int> most_context);

  const ModelConfig& config() const override { return config_; }
  const Tensors& tensors() const override { return tensors_; }
  std::span<const fs::path> files() const override { return files_; }
  Wording wording() const override { return {"config.json", "Get both files again."}; }

 private:
  ModelConfig config_;
  std::vector<fs::path> files_;
  Tensors tensors_;
};

}  // namespace seeit
