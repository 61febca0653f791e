#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/token_id.h"
#include "text/bpe.h"
#include "text/regex.h"
#include "text/unicode.h"
#include "text/vocabulary.h"

namespace seeit {

constexpr TokenId kMaxVocabulary = 1 << 21;

// A token that is matched whole, before the text is cut into words.
struct AddedToken {
  std::string text;
  TokenId id = 0;
  bool special = false;     // The token steers the model, and is not part of the text.
  bool normalized = false;  // The token is looked for after normalisation.
  bool strips_left = false;
  bool strips_right = false;
  std::string bytes;  // If set, it stands for these bytes in place of its text.
};

// One step in cutting text into words. Each step cuts the pieces of the one before.
struct WordSplitter {
  std::optional<Regex> pattern;
  bool adds_prefix_space = false;
  bool keeps_only_matches = false;
};

// SentencePiece puts a space in front of a text, so that its first word is spelt as it would be anywhere
// else. A stretch is the text between two added tokens.
enum class SpacePrefix : std::uint8_t { kNone, kEveryStretch, kEveryStretchWithout, kFirstStretchWithout };

// Text to token ids, and ids to bytes: added tokens, normalisation, words, then merges.
class Tokenizer : public Vocabulary {
 public:
  struct Rules {
    std::vector<AddedToken> added;
    bool strips_only_ascii = false;  // If so, an added token leaves a space such as U+3000 beside it.
    std::vector<NormalForm> normal_forms;
    bool marks_spaces = false;  // If so, the vocabulary writes a space as ▁, and cannot tell the two apart.
    SpacePrefix space_prefix = SpacePrefix::kNone;
    std::vector<WordSplitter> splitters;
    TokenIds start_tokens;  // What goes around a text that has no template.
    TokenIds finish_tokens;
  };

  Tokenizer(Bpe bpe, Rules rules);

  using Vocabulary::encode;
  TokenIds encode(std::string_view text, std::span<const ByteRange> plain) const override;
  TokenIds encode_plain(std::string_view text) const override;
  // With the start and finish tokens that the tokenizer puts around a whole text.
  TokenIds encode_document(std::string_view text) const;

  // Encodes a whole plain text, with the position of each word's first token. No merge crosses from word to
  // word.
  TokenIds encode_words(std::string_view text, std::vector<std::size_t>& word_starts) const;
  const Bpe& bpe() const { return bpe_; }

  int size() const override { return size_; }
  std::string_view bytes(TokenId id) const override;
  bool is_special(TokenId id) const override;
  std::optional<TokenId> find(std::string_view text) const override;
  TokenIds start_tokens() const override { return rules_.start_tokens; }
  std::vector<std::string> special_texts(std::string_view text) const override;
  std::string normalized(std::string_view text) const override;

 private:
  class Encoding;

  Bpe bpe_;
  Rules rules_;
  std::map<TokenId, const AddedToken*> added_by_id_;
  std::array<std::vector<const AddedToken*>, 256> added_by_first_byte_;  // Longest first.
  int size_;
};

}  // namespace seeit
