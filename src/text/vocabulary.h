#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/token_id.h"

namespace seeit {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Text to token ids and ids to bytes, whether a tokenizer of ours does it or a served engine's.
// Any thread may call it.
class Vocabulary {
 public:
  Vocabulary() = default;
  Vocabulary(Vocabulary&&) = default;
  Vocabulary& operator=(Vocabulary&&) = default;
  virtual ~Vocabulary() = default;

  // Special tokens in the text count, except inside the `plain` ranges, which must be in order.
  virtual TokenIds encode(std::string_view text, std::span<const ByteRange> plain) const = 0;
  TokenIds encode(std::string_view text) const { return encode(text, {}); }
  // For text from a user: nothing in it becomes a special token.
  // The text may go on from another, so it gets no space in front either.
  virtual TokenIds encode_plain(std::string_view text) const;
  // Where very many texts are counted and an estimate will do.
  virtual int count_roughly(std::string_view text) const {
    return static_cast<int>(encode_plain(text).size());
  }

  // The highest id plus one.
  virtual int size() const = 0;
  // Empty for an id with no text, such as padding.
  virtual std::string_view bytes(TokenId id) const = 0;
  // A name to show for any id.
  virtual std::string label(TokenId id) const;
  virtual bool is_special(TokenId id) const = 0;
  // Some engines set reasoning apart themselves, with no tags around it.
  virtual bool is_reasoning(TokenId /*id*/) const { return false; }
  virtual std::optional<TokenId> find(std::string_view text) const = 0;

  // What goes in front of a text that has no template.
  virtual TokenIds start_tokens() const { return {}; }
  // The texts of special tokens: at least all those that are in `text`.
  virtual std::vector<std::string> special_texts(std::string_view text) const = 0;
  // As its tokens spell it.
  virtual std::string normalized(std::string_view text) const { return std::string(text); }
};

}  // namespace seeit
