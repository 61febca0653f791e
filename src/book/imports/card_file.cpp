#include "book/imports/card_file.h"

#include <map>

#include "book/imports/archive.h"
#include "book/imports/card.h"
#include "book/imports/other_cards.h"
#include "support/crypto.h"
#include "support/files.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::string_view kPngStart = "\x89PNG\r\n\x1A\n";
constexpr std::string_view kJpegEndThenZipStart = "\xFF\xD9PK\x03\x04";
constexpr std::size_t kChunkFrameBytes = 12;  // A chunk's length, type and checksum take 4 bytes each.
constexpr std::size_t kLongestKeyword = 7;
constexpr std::size_t kMaxPortraitBytes = std::size_t{32} << 20;

std::string inflate_text(std::string_view packed) {
  constexpr std::size_t kLimit = 2 * kMaxCardBytes;  // Base64 takes a third more.
  std::optional<std::string> text = inflate_up_to(packed, kLimit);
  if (!text) throw Error("The card in the picture is damaged: it cannot be unpacked.");
  if (text->size() == kLimit)
    throw Error("The card in the picture is larger than the limit of {} MiB.", kMaxCardBytes >> 20);
  return std::move(*text);
}

// `rest` is what follows the chunk's keyword.
std::string chunk_text(std::string_view type, std::string_view rest) {
  const auto skip = [&](std::size_t bytes) { rest.remove_prefix(std::min(bytes, rest.size())); };
  const bool packed = type == "zTXt" || (type == "iTXt" && rest.starts_with('\1'));
  if (type == "zTXt") skip(1);
  if (type == "iTXt") {
    skip(2);
    for (int name = 0; name < 2; ++name) skip(rest.find('\0') + 1);
  }
  return packed ? inflate_text(rest) : std::string(rest);
}

Json card_in(std::string_view text, std::string_view source) {
  if (text.size() > kMaxCardBytes)
    throw Error("{} is larger than the limit of {} MiB.", source, kMaxCardBytes >> 20);
  return parse_foreign_json(without_byte_order_mark(text), source);
}

Unwrapped unwrap_backyard(const Archive& archive, const Json& manifest) {
  std::size_t room = kMaxCardBytes;
  const auto named = [&](const Json& path) {
    const auto name = checked<std::string>(path, "A path in manifest.json");
    const std::optional<std::string> text = archive.read(name, kMaxCardBytes);
    if (!text) throw Error("The archive lacks {}, which its manifest names.", excerpt(name));
    if (text->size() > room)
      throw Error("The archive's texts pass the limit of {} MiB.", kMaxCardBytes >> 20);
    room -= text->size();
    return card_in(*text, excerpt(name));
  };
  const Json& characters = list_field(manifest, "characters");
  if (characters.empty()) throw Error("The archive's manifest names no character.");
  const Json character = named(characters[0]);
  Json scenarios = Json::array();
  for (const Json& path : member(manifest, "scenarios")) scenarios.push_back(named(path));
  Unwrapped found{translate_backyard_card(character, scenarios)};
  found.card["creator"] = member(member(manifest, "author"), "name");
  if (const Json& images = member(character, "images"); !images.empty()) {
    const fs::path folder = fs::path(characters[0].get<std::string>()).parent_path();
    const std::string path = folder / field<std::string>(images.front(), "path", "");
    found.portrait = archive.read(path, kMaxPortraitBytes).value_or("");
  }
  if (picture_type(found.portrait).empty()) found.portrait.clear();
  return found;
}

}  // namespace

// The portrait is the same picture without the text chunks, which hold the card.
Unwrapped unwrap_png(std::string_view file) {
  std::string portrait(kPngStart);
  std::map<std::string, std::pair<std::string_view, std::string_view>> cards;
  std::string_view type;
  for (file.remove_prefix(kPngStart.size()); type != "IEND";) {
    std::size_t length = 0;
    for (const char byte : file.substr(0, 4)) length = length << 8 | static_cast<unsigned char>(byte);
    if (file.size() < std::uint64_t{length} + kChunkFrameBytes)
      throw Error("The picture is cut off before its end. Download it again.");
    type = file.substr(4, 4);
    const std::string_view data = file.substr(8, length);
    if (type != "tEXt" && type != "zTXt" && type != "iTXt") {
      portrait += file.substr(0, length + kChunkFrameBytes);
    } else if (const std::string_view keyword = data.substr(0, data.find('\0'));
               keyword.size() < data.size() && keyword.size() <= kLongestKeyword) {
      if (const std::string name = fold_case(show_bytes(keyword));
          name == "chara" || name == "ccv3" || name == "naidata")
        cards[name] = {type, data.substr(keyword.size() + 1)};
    }
    file.remove_prefix(length + kChunkFrameBytes);
  }
  if (cards.empty())
    throw Error(
        "This picture has no character card in it. Sites and chat apps often strip it, so download the "
        "original file.");
  const auto [card_type, rest] = cards[cards.contains("ccv3") ? "ccv3" : cards.begin()->first];
  const std::optional<std::string> text = from_base64(chunk_text(card_type, rest));
  if (!text) throw Error("The card in the picture is damaged: it is not base64.");
  if (portrait.size() > kMaxPortraitBytes) portrait.clear();
  return {card_in(*text, "The card in the picture"), std::move(portrait)};
}

bool is_charx(std::string_view file) {
  return file.starts_with("PK") ||
         (picture_type(file) == "image/jpeg" && file.find(kJpegEndThenZipStart) != std::string_view::npos);
}

Unwrapped unwrap_charx(std::string_view file) {
  const std::string_view jpeg =
      file.substr(0, file.starts_with("PK") ? 0 : file.find(kJpegEndThenZipStart) + 2);
  const Archive archive(file.substr(jpeg.size()));
  const std::optional<std::string> text = archive.read("card.json", kMaxCardBytes);
  if (!text) {
    const std::optional<std::string> manifest = archive.read("manifest.json", kMaxCardBytes);
    if (!manifest) throw Error("This archive has no card.json at its root, so it is no CHARX card.");
    return unwrap_backyard(archive, card_in(*manifest, "manifest.json"));
  }
  Unwrapped found{card_in(*text, "card.json")};
  if (const std::string path = portrait_path(found.card); !path.empty())
    found.portrait = archive.read(path, kMaxPortraitBytes).value_or("");
  if (picture_type(found.portrait).empty()) found.portrait = jpeg.size() <= kMaxPortraitBytes ? jpeg : "";
  return found;
}

std::string_view picture_type(std::string_view bytes) {
  if (bytes.starts_with(kPngStart)) return "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (bytes.starts_with("GIF8")) return "image/gif";
  return bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP" ? "image/webp" : "";
}

}  // namespace seeit
