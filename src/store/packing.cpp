#include "store/packing.h"

#include <zstd.h>

#include "support/files.h"

namespace seeit {

std::string pack_text(std::string_view text) {
  return pack_after(text, {});
}

std::string unpack_text(std::string_view bytes) {
  return unpack_after(bytes, {});
}

std::string pack_after(std::string_view text, std::string_view earlier) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, 1);
  if (!earlier.empty()) {
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_refPrefix(packer.get(), earlier.data(), earlier.size());
  }
  std::string bytes(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size = ZSTD_compress2(packer.get(), bytes.data(), bytes.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) throw Error("Cannot compress an answer: {}.", ZSTD_getErrorName(size));
  return bytes.substr(0, size);
}

std::string unpack_after(std::string_view bytes, std::string_view earlier) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_DCtx_refPrefix(unpacker.get(), earlier.data(), earlier.size());
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  std::string text(size <= kMaxTextFileBytes ? size : 0, '\0');
  if (ZSTD_decompressDCtx(unpacker.get(), text.data(), text.size(), bytes.data(), bytes.size()) !=
      text.size())
    throw Error("A stored answer is damaged.");
  return text;
}

}  // namespace seeit
