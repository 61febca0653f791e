#pragma once

#include <memory>

#include "engine/served/heard_vocabulary.h"
#include "support/json.h"
#include "text/chat_template.h"

namespace seeit {

// This stands in for an engine that takes messages, and keeps its tokenizer and template to itself. The book
// is written with marks of our own and counted with o200k_base, as an estimate, and its tokens are read back
// as messages.
class StandInText : public HeardVocabulary {
 public:
  using Vocabulary::encode;
  TokenIds encode(std::string_view text, std::span<const ByteRange> plain) const override;
  int size() const override { return 0; }
  std::string_view bytes(TokenId id) const override;
  std::string label(TokenId id) const override;
  std::optional<TokenId> find(std::string_view) const override { return std::nullopt; }
  std::vector<std::string> special_texts(std::string_view text) const override;

  static std::unique_ptr<ChatTemplate> chat_template();

  struct Messages {
    OrderedJson list = OrderedJson::array();  // A raw prompt has none. An answer that has begun comes last.
    bool thinking = false;
    std::string raw;
  };
  Messages read_back(std::span<const TokenId> ids) const;
};

}  // namespace seeit
