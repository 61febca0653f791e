#include "store/packing.h"

#include <zstd.h>

#include "support/files.h"

namespace seeit {

std::string pack(const Json& record) {
  const std::string text = dump(record);
  std::string bytes(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size = ZSTD_compress(bytes.data(), bytes.size(), text.data(), text.size(), 1);
  if (ZSTD_isError(size) != 0) throw Error("Cannot compress an answer: {}.", ZSTD_getErrorName(size));
  return bytes.substr(0, size);
}

Json unpack(std::string_view bytes) {
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  std::string text(size <= kMaxTextFileBytes ? size : 0, '\0');
  if (ZSTD_decompress(text.data(), text.size(), bytes.data(), bytes.size()) != text.size())
    throw Error("A stored answer is damaged.");
  return parse_json(text, "A stored answer");
}

}  // namespace seeit
