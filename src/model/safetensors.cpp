#include "model/safetensors.h"

#include <hwy/base.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "support/json.h"

namespace seeit {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

constexpr std::uint64_t kMaxHeaderBytes = 100'000'000;  // The format's own limit.

Json read_header(const File& file, std::uint64_t& data_start) {
  std::uint64_t length = 0;
  if (file.size() < sizeof length) throw Error("It has only {} bytes.", file.size());
  file.read_at(0, std::as_writable_bytes(std::span(&length, 1)));
  if (std::string_view(reinterpret_cast<const char*>(&length), sizeof length) == "version ") {
    throw Error("It is a Git LFS pointer, not the weights; \"git lfs pull\" fetches them.");
  }
  if (length > kMaxHeaderBytes || length > file.size() - sizeof length) {
    throw Error("Its header claims {} bytes in a file of {}.", length, file.size());
  }
  std::string header(length, '\0');
  file.read_at(sizeof length, std::as_writable_bytes(std::span(header)));
  data_start = sizeof length + length;
  Json json = parse_json(header, "Its header");
  if (!json.is_object()) throw Error("Its header does not list tensors.");
  return json;
}

void add_tensors(const std::shared_ptr<const File>& file, std::map<std::string, Tensor>& tensors) {
  std::uint64_t data_start = 0;
  const Json header = read_header(*file, data_start);
  std::vector<std::vector<std::uint64_t>> ranges;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto& range = ranges.emplace_back(field<std::vector<std::uint64_t>>(entry, "data_offsets"));
    if (range.size() != 2 || range[0] > range[1]) throw Error("The place of {} makes no sense.", name);
    if (range[1] > file->size() - data_start)
      throw Error("It is cut short: {} ends past its last byte.", name);
    tensors[name] = {.name = name,
                     .dtype = field<std::string>(entry, "dtype"),
                     .shape = field<std::vector<std::int64_t>>(entry, "shape"),
                     .file = file,
                     .offset = data_start + range[0],
                     .bytes = range[1] - range[0]};
  }
  std::ranges::sort(ranges);
  const auto overlap = [](const auto& a, const auto& b) { return a[1] > b[0]; };
  if (std::ranges::adjacent_find(ranges, overlap) != ranges.end()) throw Error("Two of its tensors overlap.");
}

template <class Stored>
void read_as(const File& file, std::uint64_t offset, std::span<float> out) {
  std::vector<Stored> stored(out.size());
  file.read_at(offset, std::as_writable_bytes(std::span(stored)));
  std::ranges::transform(stored, out.begin(),
                         [](Stored value) { return hwy::ConvertScalarTo<float>(value); });
}

}  // namespace

NumberFormat Tensor::format() const {
  if (dtype == "F32") return NumberFormat::kF32;
  if (dtype == "F16") return NumberFormat::kF16;
  if (dtype == "BF16") return NumberFormat::kBF16;
  throw Error("{} in {} is stored as {}. Use a model with F32, F16 or BF16 weights.", name,
              file->path().string(), dtype);
}

void Tensor::read(std::uint64_t first, std::span<float> out) const {
  const NumberFormat stored = format();
  const std::uint64_t start = offset + first * bytes_per_number(stored);
  if (stored == NumberFormat::kF32) file->read_at(start, std::as_writable_bytes(out));
  if (stored == NumberFormat::kF16) read_as<hwy::float16_t>(*file, start, out);
  if (stored == NumberFormat::kBF16) read_as<hwy::bfloat16_t>(*file, start, out);
  if (std::ranges::count_if(out, [](float weight) { return !std::isfinite(weight); }) > 0) {
    throw Error("{} is damaged: {} holds a weight that is not a finite number. Download or copy it again.",
                file->path().string(), name);
  }
}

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

Safetensors Safetensors::open(const fs::path& folder) {
  std::vector<std::string> names = {kSingleFile};
  if (!fs::exists(folder / kSingleFile)) {
    if (!fs::exists(folder / kIndexFile)) {
      throw Error("{} has no {} or {}. Use a model with safetensors weights.", folder.string(), kSingleFile,
                  kIndexFile);
    }
    names = shard_names(folder / kIndexFile);
  }
  Safetensors result;
  for (const std::string& name : names) {
    const auto file = std::make_shared<const File>(result.files.emplace_back(folder / name));
    try {
      add_tensors(file, result.tensors);
    } catch (const Error& damage) {
      throw Error("{} is damaged. {} Download or copy it again.", file->path().string(), damage.what());
    }
  }
  return result;
}

}  // namespace seeit
