#include "text/builtin_vocabulary.h"

#include "support/embedded.h"
#include "support/json.h"
#include "support/mutex.h"

namespace seeit {

Tokenizer load_builtin_vocabulary(std::string_view name) {
  const auto file = embedded_file(fmt::format("vocabularies/{}", name));
  if (!file) throw Error("There is no vocabulary \"{}\". Use gpt2 or o200k_base.", name);

  // A line of JSON, and the 256 tokens that are one byte. Each later token is two earlier ones joined, whose
  // ids take three bytes each. All the first bytes come first, then the second, since that compresses best.
  const std::size_t header_end = file->find('\n');
  const Json header = parse_json(file->substr(0, header_end), name);
  std::vector<std::string> pieces;
  for (const char byte : file->substr(header_end + 1, 256)) pieces.emplace_back(1, byte);
  const std::string_view ids = file->substr(header_end + 1 + 256);
  const std::size_t count = ids.size() / 3;
  const auto half = [&](std::size_t at) -> const std::string& {
    const auto byte = [&](std::size_t which) { return static_cast<unsigned char>(ids[which * count + at]); };
    return pieces.at(byte(0) | byte(1) << 8 | byte(2) << 16);
  };
  for (std::size_t left = 0; left < count / 2; ++left) pieces.push_back(half(left) + half(count / 2 + left));

  // tiktoken keeps no list of merges: any two halves of a token may join, and lower ids go first.
  Bpe bpe(std::move(pieces));
  for (TokenId id = 0; id < std::ssize(bpe.pieces()); ++id) {
    const std::string_view piece = bpe.pieces()[id];
    for (std::size_t cut = 1; cut < piece.size(); ++cut)
      bpe.add_merge(piece.substr(0, cut), piece.substr(cut), id);
  }
  bpe.prefer_whole_words();

  Tokenizer::Rules rules;
  rules.splitters.push_back({.pattern = Regex(field<std::string>(header, "pattern"))});
  for (const auto& [text, id] : member(header, "special").items()) {
    rules.added.push_back({.text = text, .id = id, .special = true});
  }
  return {std::move(bpe), std::move(rules)};
}

const Tokenizer& builtin_vocabulary(std::string_view name) {
  static Mutex mutex;
  static std::map<std::string, Tokenizer, std::less<>> loaded;
  const Lock lock(mutex);
  const auto known = loaded.find(name);
  return (known != loaded.end() ? known : loaded.emplace(name, load_builtin_vocabulary(name)).first)->second;
}

}  // namespace seeit
