#include "model/safetensors.h"

#include <algorithm>
#include <set>

#include "model/rounded_file.h"

namespace seeit {
namespace {

constexpr std::uint64_t kMaxJsonHeaderBytes = 100'000'000;  // The format itself sets this limit.

Json read_header(const File& file, std::uint64_t& data_start) {
  std::uint64_t length = 0;
  if (file.size() < sizeof length) throw Error("It has only {} bytes.", file.size());
  file.read_at(0, std::as_writable_bytes(std::span(&length, 1)));
  if (std::string_view(reinterpret_cast<const char*>(&length), sizeof length) == "version ") {
    throw Error("It is a Git LFS pointer, not the weights; \"git lfs pull\" fetches them.");
  }
  if (length > kMaxJsonHeaderBytes || length > file.size() - sizeof length) {
    throw Error("Its header claims {} bytes in a file of {}.", length, file.size());
  }
  std::string header(length, '\0');
  file.read_at(sizeof length, std::as_writable_bytes(std::span(header)));
  data_start = sizeof length + length;
  Json json = parse_json(header, "Its header");
  if (!json.is_object()) throw Error("Its header does not list tensors.");
  return json;
}

class StoredTensor : public Tensor {
 public:
  StoredTensor(std::string name, const Json& entry, std::shared_ptr<const File> file, std::uint64_t offset,
               std::uint64_t bytes)
      : name_(std::move(name)),
        dtype_(field<std::string>(entry, "dtype")),
        shape_(field<std::vector<std::int64_t>>(entry, "shape")),
        file_(std::move(file)),
        offset_(offset),
        bytes_(bytes) {}

  const std::string& name() const override { return name_; }
  const std::vector<std::int64_t>& shape() const override { return shape_; }

  std::uint64_t size() const override {
    const std::size_t each = bytes_per_float(format());
    if (bytes_ % each != 0) fail("ends in the middle of a number");
    return bytes_ / each;
  }

  NumberFormat format() const override {
    if (dtype_ == "F32") return NumberFormat::kF32;
    if (dtype_ == "F16") return NumberFormat::kF16;
    if (dtype_ == "BF16") return NumberFormat::kBF16;
    throw Error("{} in {} is stored as {}. Use a model with F32, F16 or BF16 weights.", name_,
                file_->path().string(), dtype_);
  }

  void read(std::uint64_t first, std::span<float> out) const override {
    if (!read_floats(*file_, offset_ + first * bytes_per_float(format()), format(), out))
      fail("holds a weight that is not a finite number");
  }

 private:
  [[noreturn]] void fail(std::string_view fault) const {
    throw Error("{} is damaged: {} {}. Download or copy it again.", file_->path().string(), name_, fault);
  }

  std::string name_;
  std::string dtype_;
  std::vector<std::int64_t> shape_;
  std::shared_ptr<const File> file_;
  std::uint64_t offset_;
  std::uint64_t bytes_;
};

// A model that was saved with its output layer has the rest under a prefix, and one saved without has not.
std::string without_prefix(std::string_view name) {
  for (const std::string_view prefix : {"model.", "language_model.", "model.", "transformer."}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  return std::string(name);
}

// These see pictures, hear sound, or draft later tokens. None of them changes a score.
bool is_beside_the_text_model(std::string_view key) {
  constexpr std::array kStarts = {"vision_tower.", "visual.",      "multi_modal_projector.",
                                  "embed_vision.", "audio_tower.", "embed_audio.",
                                  "mtp."};
  return std::ranges::any_of(kStarts, [&](const char* start) { return key.starts_with(start); });
}

Tensors list_tensors(const std::shared_ptr<const File>& file) {
  Tensors tensors;
  std::uint64_t data_start = 0;
  const Json header = read_header(*file, data_start);
  std::vector<std::vector<std::uint64_t>> ranges;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto& range = ranges.emplace_back(field<std::vector<std::uint64_t>>(entry, "data_offsets"));
    if (range.size() != 2 || range[0] > range[1]) throw Error("The place of {} makes no sense.", name);
    if (range[1] > file->size() - data_start)
      throw Error("It is cut short: {} ends past its last byte.", name);
    const std::string key = without_prefix(name);
    if (is_beside_the_text_model(key)) continue;
    const std::uint64_t offset = data_start + range[0];
    const SharedTensor rounded = rounded_tensor(header, name, file, offset, range[1] - range[0]);
    tensors[key] =
        rounded ? rounded : std::make_shared<StoredTensor>(name, entry, file, offset, range[1] - range[0]);
  }
  std::ranges::sort(ranges);
  const auto overlap = [](const auto& a, const auto& b) { return a[1] > b[0]; };
  if (std::ranges::adjacent_find(ranges, overlap) != ranges.end()) throw Error("Two of its tensors overlap.");
  return tensors;
}

}  // namespace

std::vector<std::string> Safetensors::shard_names(const fs::path& index) {
  return read_json_file(index, [](const Json& json) {
    std::set<std::string> names;
    for (const Json& value : member(json, "weight_map")) {
      const auto name = checked<std::string>(value, "A shard's name");
      if (name.find('/') != std::string::npos || !name.ends_with(".safetensors")) {
        throw Error("The shard \"{}\" is not a .safetensors file in the model's own folder.", name);
      }
      names.insert(name);
    }
    if (names.empty()) throw Error("\"weight_map\" lists no shards.");
    return std::vector(names.begin(), names.end());
  });
}

Tensors Safetensors::tensors_in(const fs::path& file) {
  const auto opened = std::make_shared<const File>(file);
  try {
    return list_tensors(opened);
  } catch (const Error& damage) {
    throw Error("{} is damaged. {} Download or copy it again.", file.string(), damage.what());
  }
}

Safetensors::Safetensors(const fs::path& folder, std::optional<int> most_context)
    : config_(read_config_file(folder / "config.json", most_context)) {
  std::vector<std::string> names = {kSingleFile};
  if (!fs::exists(folder / kSingleFile)) {
    if (!fs::exists(folder / kIndexFile)) {
      throw Error("{} has no {} or {}. Use a model with safetensors weights.", folder.string(), kSingleFile,
                  kIndexFile);
    }
    names = shard_names(folder / kIndexFile);
  }
  for (const std::string& name : names) {
    for (const auto& [key, tensor] : tensors_in(files_.emplace_back(folder / name))) tensors_[key] = tensor;
  }
}

}  // namespace seeit
