#include "model/fingerprint.h"

#include <boost/hash2/xxh3.hpp>

#include "model/checkpoint.h"
#include "support/crypto.h"
#include "support/environment.h"

namespace seeit {
namespace {

constexpr std::size_t kBytesAtOnce = 4 << 20;
constexpr std::uint64_t kBytesWorthRemembering = 32 << 20;
constexpr std::size_t kDigits = 32;

std::string hash_of(std::span<const fs::path> files, std::uint64_t total, const Progress& progress) {
  boost::hash2::xxh3_128 hash;
  std::vector<std::byte> bytes;
  std::uint64_t done = 0;
  for (const fs::path& path : files) {
    const File file(path);
    for (std::uint64_t at = 0, size = file.size(); at < size; at += bytes.size()) {
      bytes.resize(std::min<std::uint64_t>(kBytesAtOnce, size - at));
      file.read_at(at, bytes);
      hash.update(bytes.data(), bytes.size());
      if (total >= kBytesWorthRemembering)
        progress.report(Progress::Step::kReading, "the weights", done += bytes.size(), total);
    }
  }
  return to_hex(hash.result());
}

}  // namespace

std::string fingerprint_of(std::span<const fs::path> files, const Progress& progress) {
  std::uint64_t total = 0;
  for (const fs::path& file : files) total += fs::file_size(file);
  if (total < kBytesWorthRemembering) return hash_of(files, total, progress);

  const Checkpoint::Identity identity = identity_of(files);
  const fs::path note = cache_folder() / "fingerprints" / sha256_hex(identity.path);
  const std::string version = sha256_hex(identity.version);
  if (std::error_code absent; fs::file_size(note, absent) == version.size() + kDigits) {
    if (const std::string known = read_text_file(note); known.starts_with(version))
      return known.substr(version.size());
  }
  const std::string fingerprint = hash_of(files, total, progress);
  try {
    write_file(note, {version, fingerprint});
  } catch (const std::runtime_error&) {
    return fingerprint;  // With a cache that cannot be written, the files are read at each start.
  }
  return fingerprint;
}

}  // namespace seeit
