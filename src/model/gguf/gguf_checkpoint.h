#pragma once

#include <set>

#include "model/checkpoint.h"
#include "model/gguf/header.h"

namespace seeit {

// Reads a GGUF file, or the parts of a split one.
class GgufCheckpoint : public Checkpoint {
 public:
  GgufCheckpoint(const GgufHeader& header, std::optional<int> most_context);

  const ModelConfig& config() const override { return config_; }
  const TensorNames& names() const override { return names_; }
  const Tensors& tensors() const override { return tensors_; }
  std::span<const fs::path> files() const override { return files_; }
  Wording wording() const override { return {"the GGUF header", "Download or convert the file again."}; }

  // Names the file's mix of block types, such as "Q4_K_M".
  const std::string& mix() const { return mix_; }
  bool is_rounded() const { return is_rounded_; }
  // Names the block types that take more room in memory than in the file.
  std::vector<std::string> widened() const { return {widened_.begin(), widened_.end()}; }

 private:
  std::vector<fs::path> files_;
  ModelConfig config_;
  TensorNames names_;
  Tensors tensors_;
  std::string mix_;
  bool is_rounded_ = false;
  std::set<std::string> widened_;
};

}  // namespace seeit
