#pragma once

#include "model/checkpoint.h"
#include "model/gguf/block_types.h"
#include "model/gguf/header.h"

namespace seeit {

class GgufTensor : public Tensor {
 public:
  // Throws if its type is unknown, or if the file does not hold it whole.
  explicit GgufTensor(GgufEntry entry);

  // Llama's converter puts the two rows that RoPE turns together side by side. After this call they are read
  // in transformers' order, in which they lie half a head apart. Only the first `rows` are changed, since the
  // values may follow the queries and keys in one tensor.
  void separate_rope_pairs(int head_size, int rows) {
    head_size_ = head_size;
    paired_rows_ = rows;
  }

  const BlockType& type() const { return type_; }
  const GgufEntry& entry() const { return entry_; }
  std::uint64_t bytes() const { return bytes_of(size_); }

  const std::string& name() const override { return entry_.name; }
  const std::vector<std::int64_t>& shape() const override { return entry_.shape; }
  std::uint64_t size() const override { return size_; }
  NumberFormat format() const override { return type_.format; }
  BlockForm form() const override { return type_.form; }
  void read(std::uint64_t first, std::span<float> out) const override;
  void read_blocks(std::uint64_t first_block, std::span<CodedBlock> out) const override;

 private:
  std::uint64_t bytes_of(std::uint64_t weights) const { return weights / type_.weights * type_.bytes; }
  template <class Read>
  void for_each_stretch(std::uint64_t first, std::uint64_t count, const Read& read) const;
  [[noreturn]] void refuse_infinite() const;

  GgufEntry entry_;
  const BlockType& type_;
  std::uint64_t size_ = 1;
  int head_size_ = 0;
  std::uint64_t paired_rows_ = 0;
};

}  // namespace seeit
