#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/block_form.h"
#include "model/family.h"
#include "model/number_format.h"
#include "support/files.h"

namespace seeit {

// A tensor is one array of weights that is still on disk. Any thread may read it.
class Tensor {
 public:
  virtual ~Tensor() = default;

  // Gives the name as the file spells it.
  virtual const std::string& name() const = 0;
  // A matrix's shape is its rows and then its columns.
  virtual const std::vector<std::int64_t>& shape() const = 0;
  // Counts the weights that the file really holds. In a damaged file, that may disagree with the shape.
  virtual std::uint64_t size() const = 0;
  // Names a format that holds these weights exactly. Throws if they cannot be read.
  virtual NumberFormat format() const = 0;
  // Reads from weight `first` on, row by row. Throws if a weight is not a finite number.
  virtual void read(std::uint64_t first, std::span<float> out) const = 0;

  // Only a tensor in kBlocks has a form and blocks. Every read of such a tensor covers whole rows.
  virtual BlockForm form() const { return {}; }
  virtual void read_blocks(std::uint64_t /*first_block*/, std::span<CodedBlock> /*out*/) const {}
};

// Reads floats that are stored in `format`, and returns whether all of them are finite.
bool read_floats(const File& file, std::uint64_t offset, NumberFormat format, std::span<float> out);

using SharedTensor = std::shared_ptr<const Tensor>;
using Tensors = std::map<std::string, SharedTensor>;

// A checkpoint is a model's files, whatever their format. Each format translates its settings and
// layouts to those of transformers, so that nothing above it depends on the format.
class Checkpoint {
 public:
  struct Identity {
    std::string path;     // Tells one checkpoint from another.
    std::string version;  // Changes whenever one of the checkpoint's files changes.
  };

  virtual ~Checkpoint() = default;

  virtual const ModelConfig& config() const = 0;
  virtual const TensorNames& names() const { return config().family->names; }
  // The keys are those names, without a leading "model.". Tensors may outlive their checkpoint.
  virtual const Tensors& tensors() const = 0;
  // The files that hold the weights.
  virtual std::span<const fs::path> files() const = 0;

  // Words for the error that says that the tensors disagree with the settings.
  struct Wording {
    std::string_view settings;
    std::string_view advice;
  };
  virtual Wording wording() const = 0;
};

// Opens the model at `path` in the format that it has, or throws an error that says what is wrong with it.
std::unique_ptr<Checkpoint> open_checkpoint(const fs::path& path, std::optional<int> most_context = {});

// Makes an identity from the paths, sizes and times of the files that hold the weights.
Checkpoint::Identity identity_of(std::span<const fs::path> files);

}  // namespace seeit
