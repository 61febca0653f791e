#include "text/builtin_vocabulary.h"

#include <mutex>

#include "support/embedded.h"
#include "support/json.h"

namespace seeit {

Tokenizer load_builtin_vocabulary(std::string_view name) {
  const auto file = embedded_file(fmt::format("vocabularies/{}", name));
  if (!file) throw Error("There is no vocabulary \"{}\". Use gpt2 or o200k_base.", name);

  // A line of JSON, then each token in order of id, as a length byte and its bytes.
  const std::size_t header_end = file->find('\n');
  const Json header = parse_json(file->substr(0, header_end), name);
  std::vector<std::string> pieces;
  for (std::string_view rest = file->substr(header_end + 1); !rest.empty();) {
    pieces.emplace_back(rest.substr(1, static_cast<unsigned char>(rest[0])));
    rest.remove_prefix(1 + pieces.back().size());
  }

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
  static std::mutex mutex;
  static std::map<std::string, Tokenizer, std::less<>> loaded;
  const std::scoped_lock lock(mutex);
  const auto known = loaded.find(name);
  return (known != loaded.end() ? known : loaded.emplace(name, load_builtin_vocabulary(name)).first)->second;
}

}  // namespace seeit
