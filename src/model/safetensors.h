#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/number_format.h"
#include "support/files.h"

namespace seeit {

// One array of weights, still on disk.
struct Tensor {
  std::string name;
  std::string dtype;
  std::vector<std::int64_t> shape;
  std::shared_ptr<const File> file;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;

  // Throws for anything but F32, F16 and BF16.
  NumberFormat format() const;
  std::uint64_t size() const { return bytes / bytes_per_number(format()); }
  // Reads from element `first` on. Throws if a weight is not a finite number.
  void read(std::uint64_t first, std::span<float> out) const;
};

// The weight files of a model folder: model.safetensors, or the shards that its index lists.
struct Safetensors {
  static constexpr const char* kSingleFile = "model.safetensors";
  static constexpr const char* kIndexFile = "model.safetensors.index.json";

  static Safetensors open(const fs::path& folder);
  static std::vector<std::string> shard_names(const fs::path& index);

  std::vector<fs::path> files;
  std::map<std::string, Tensor> tensors;
};

}  // namespace seeit
