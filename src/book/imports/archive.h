#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.h"

namespace seeit {

// Unpacks a zlib stream, and stops at `limit` bytes. Gives nothing if it is damaged.
std::optional<std::string> inflate_up_to(std::string_view packed, std::size_t limit);

// A ZIP file in memory, which must outlive it.
class Archive {
 public:
  explicit Archive(std::string_view file) : file_(file) {
    constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{1} << 30;
    const std::optional<std::uint64_t> size = open();
    if (!size) throw Error("The archive is cut off or damaged. Download it again.");
    if (*size > kMaxUnpackedBytes)
      throw Error("The archive is too large: it unpacks to more than the limit of {} GiB.",
                  kMaxUnpackedBytes >> 30);
  }

  // Reads one file of the archive, and trusts no size that the archive states.
  std::optional<std::string> read(const std::string& name, std::size_t limit) const {
    std::optional<std::string> content = read_up_to(name, limit + 1);
    if (content && content->size() > limit)
      throw Error("{} in the archive is larger than the limit of {} MiB.", excerpt(name), limit >> 20);
    return content;
  }

 private:
  // Gives the size that the archive claims to unpack to.
  std::optional<std::uint64_t> open();
  std::optional<std::string> read_up_to(const std::string& name, std::size_t limit) const;

  std::string_view file_;
  std::shared_ptr<void> opened_;
};

}  // namespace seeit
