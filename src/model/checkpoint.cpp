#include "model/checkpoint.h"

#include "model/safetensors.h"

namespace seeit {

std::unique_ptr<Checkpoint> open_checkpoint(const fs::path& path) {
  return std::make_unique<Safetensors>(path);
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
