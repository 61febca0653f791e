#include "model/rounded_file.h"

#include <hwy/base.h>

#include <algorithm>
#include <set>

#include "model/weights.h"

namespace seeit {
namespace {

constexpr const char* kVersion = "1";
constexpr std::array kTypeNames = {"F32", "F16", "BF16"};

struct StoredBlock {
  std::uint16_t scale;
  std::array<std::int8_t, kBlockColumns> codes;
};

class RoundedTensor : public Tensor {
 public:
  RoundedTensor(std::string name, std::vector<std::int64_t> shape, std::shared_ptr<const File> file,
                std::uint64_t offset, std::uint64_t bytes)
      : name_(std::move(name)),
        shape_(std::move(shape)),
        file_(std::move(file)),
        offset_(offset),
        bytes_(bytes) {}

  const std::string& name() const override { return name_; }
  const std::vector<std::int64_t>& shape() const override { return shape_; }
  std::uint64_t size() const override { return bytes_ / sizeof(StoredBlock) * kBlockColumns; }
  NumberFormat format() const override { return NumberFormat::kBlocks; }

  void read_blocks(std::uint64_t first_block, std::span<CodedBlock> out) const override {
    std::vector<StoredBlock> stored(out.size());
    file_->read_at(offset_ + first_block * sizeof(StoredBlock), std::as_writable_bytes(std::span(stored)));
    for (std::size_t index = 0; index < out.size(); ++index) {
      out[index] = {.codes = stored[index].codes, .scale = stored[index].scale};
      if (!out[index].is_finite(kInt8Form))
        throw Error("{} is damaged: {} holds a weight that is not a finite number.", file_->path().string(),
                    name_);
    }
  }

  void read(std::uint64_t first, std::span<float> out) const override {
    std::vector<CodedBlock> blocks(out.size() / kBlockColumns);
    read_blocks(first / kBlockColumns, blocks);
    for (std::size_t index = 0; index < blocks.size(); ++index)
      blocks[index].unpack(kInt8Form, out.subspan(index * kBlockColumns, kBlockColumns));
  }

 private:
  std::string name_;
  std::vector<std::int64_t> shape_;
  std::shared_ptr<const File> file_;
  std::uint64_t offset_;
  std::uint64_t bytes_;
};

// The embeddings and the output are left whole, since the engine uses them in other ways too.
std::set<const Tensor*> matrices_to_round(const Checkpoint& checkpoint) {
  std::set<const Tensor*> matrices;
  if (checkpoint.names().transposed) return matrices;
  for (const PlacedTensor& placed : size_weights(checkpoint, Precision::kInt8).tensors) {
    if (placed.may_be_rounded && placed.tensor->shape().back() % kBlockColumns == 0)
      matrices.insert(placed.tensor.get());
  }
  return matrices;
}

template <class Stored>
std::string as_bytes(std::span<const float> weights) {
  std::vector<Stored> stored(weights.size());
  std::ranges::transform(weights, stored.begin(),
                         [](float weight) { return hwy::ConvertScalarTo<Stored>(weight); });
  return {reinterpret_cast<const char*>(stored.data()), stored.size() * sizeof(Stored)};
}

std::string as_stored(std::span<const float> weights, NumberFormat format) {
  if (format == NumberFormat::kF32) return as_bytes<float>(weights);
  if (format == NumberFormat::kF16) return as_bytes<hwy::float16_t>(weights);
  if (format == NumberFormat::kBF16) return as_bytes<hwy::bfloat16_t>(weights);
  std::string bytes;
  for (std::size_t at = 0; at < weights.size(); at += kBlockColumns) {
    const CodedBlock block = round_block(kInt8Form, weights.subspan(at, kBlockColumns));
    const StoredBlock stored{block.scale, block.codes};
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
  }
  return bytes;
}

}  // namespace

void write_rounded_file(const Checkpoint& checkpoint, const std::function<void(std::string_view)>& write) {
  constexpr std::uint64_t kWeightsAtOnce = 1 << 20;
  const std::set<const Tensor*> rounded = matrices_to_round(checkpoint);
  std::vector<std::pair<SharedTensor, NumberFormat>> contents;
  Json header = {{"__metadata__", {{kRoundedMark, kVersion}}}};
  std::uint64_t end = 0;
  for (const PlacedTensor& placed : size_weights(checkpoint, Precision::kInt8).tensors) {
    const Tensor& tensor = *placed.tensor;
    const bool rounds = rounded.contains(&tensor);
    if (tensor.format() == NumberFormat::kBlocks) throw Error("These weights are rounded already.");
    const std::uint64_t begin = end;
    end += rounds ? tensor.size() / kBlockColumns * sizeof(StoredBlock)
                  : tensor.size() * bytes_per_float(tensor.format());
    std::vector<std::int64_t> shape = tensor.shape();
    if (rounds) {
      shape.back() /= kBlockColumns;
      shape.push_back(sizeof(StoredBlock));
    }
    header[tensor.name()] = {{"dtype", rounds ? "U8" : name_in(kTypeNames, tensor.format())},
                             {"shape", shape},
                             {"data_offsets", {begin, end}}};
    contents.emplace_back(placed.tensor, rounds ? NumberFormat::kBlocks : tensor.format());
  }
  const std::string text = dump(header);
  const std::uint64_t length = text.size();
  write({reinterpret_cast<const char*>(&length), sizeof length});
  write(text);
  for (const auto& [tensor, format] : contents) {
    for (std::uint64_t first = 0; first < tensor->size(); first += kWeightsAtOnce) {
      std::vector<float> weights(std::min(kWeightsAtOnce, tensor->size() - first));
      tensor->read(first, weights);
      write(as_stored(weights, format));
    }
  }
}

SharedTensor rounded_tensor(const Json& header, const std::string& name, std::shared_ptr<const File> file,
                            std::uint64_t offset, std::uint64_t bytes) {
  const Json& entry = header.at(name);
  if (member(member(header, "__metadata__"), kRoundedMark) != kVersion || member(entry, "dtype") != "U8")
    return nullptr;
  const auto shape = field<std::vector<std::int32_t>>(entry, "shape");
  if (shape.size() < 3 || shape.back() != sizeof(StoredBlock))
    throw Error("The shape of {} makes no sense.", name);
  std::vector<std::int64_t> unpacked(shape.begin(), shape.end() - 1);
  unpacked.back() *= kBlockColumns;
  return std::make_shared<RoundedTensor>(name, std::move(unpacked), std::move(file), offset, bytes);
}

}  // namespace seeit
