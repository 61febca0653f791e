#include "model/checkpoint.h"

#include <hwy/base.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/gguf/gguf_checkpoint.h"
#include "model/safetensors.h"

namespace seeit {
namespace {

static_assert(std::endian::native == std::endian::little, "Model files are little-endian.");

template <class Stored>
void read_as(const File& file, std::uint64_t offset, std::span<float> out) {
  std::vector<Stored> stored(out.size());
  file.read_at(offset, std::as_writable_bytes(std::span(stored)));
  std::ranges::transform(stored, out.begin(),
                         [](Stored value) { return hwy::ConvertScalarTo<float>(value); });
}

}  // namespace

bool read_floats(const File& file, std::uint64_t offset, NumberFormat format, std::span<float> out) {
  if (format == NumberFormat::kF32) file.read_at(offset, std::as_writable_bytes(out));
  if (format == NumberFormat::kF16) read_as<hwy::float16_t>(file, offset, out);
  if (format == NumberFormat::kBF16) read_as<hwy::bfloat16_t>(file, offset, out);
  return std::ranges::count_if(out, [](float weight) { return !std::isfinite(weight); }) == 0;
}

std::unique_ptr<Checkpoint> open_checkpoint(const fs::path& path, std::optional<int> most_context) {
  if (fs::is_directory(path)) return std::make_unique<Safetensors>(path, most_context);
  return std::make_unique<GgufCheckpoint>(read_gguf_header(path), most_context);
}

Checkpoint::Identity identity_of(std::span<const fs::path> files) {
  Checkpoint::Identity identity{.path = fs::canonical(files.front()).string()};
  for (const fs::path& file : files) {
    const auto changed = static_cast<std::int64_t>(fs::last_write_time(file).time_since_epoch().count());
    identity.version += fmt::format("{} {} {};", fs::canonical(file).string(), fs::file_size(file), changed);
  }
  return identity;
}

}  // namespace seeit
