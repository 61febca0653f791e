#include "book/imports/archive.h"

#include <zip.h>
#include <zlib.h>

#include <array>

#include "support/files.h"

namespace seeit {

std::optional<std::string> inflate_up_to(std::string_view packed, std::size_t limit) {
  uLongf size = limit;
  const auto room = allocate_pages(limit);
  const int result = uncompress(reinterpret_cast<Bytef*>(room.get()), &size,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  if (result != Z_OK && result != Z_BUF_ERROR) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(room.get()), size);
}

std::optional<std::uint64_t> Archive::open() {
  zip_source_t* source = zip_source_buffer_create(file_.data(), file_.size(), 0, nullptr);
  zip_t* zip = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (zip == nullptr) {
    zip_source_free(source);
    return std::nullopt;
  }
  opened_.reset(zip, zip_discard);
  std::uint64_t unpacked = 0;
  zip_stat_t entry;
  for (zip_uint64_t index = 0; zip_stat_index(zip, index, 0, &entry) == 0; ++index)
    unpacked += std::min<std::uint64_t>(entry.size, UINT32_MAX);  // So that the sum cannot wrap round.
  return unpacked;
}

std::optional<std::string> Archive::read_up_to(const std::string& name, std::size_t limit) const {
  auto* zip = static_cast<zip_t*>(opened_.get());
  if (zip_name_locate(zip, name.c_str(), 0) < 0) return std::nullopt;
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen(zip, name.c_str(), 0), zip_fclose);
  if (!entry) throw Error("{} in the archive cannot be opened: {}.", excerpt(name), zip_strerror(zip));
  std::string content;
  std::array<char, 1 << 16> buffer{};
  while (const zip_int64_t got = zip_fread(entry.get(), buffer.data(), buffer.size())) {
    if (got < 0)
      throw Error("{} in the archive is damaged: {}.", excerpt(name), zip_file_strerror(entry.get()));
    if (content.append(buffer.data(), got).size() >= limit) break;
  }
  return content;
}

}  // namespace seeit
