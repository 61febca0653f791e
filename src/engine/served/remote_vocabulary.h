#pragma once

#include <functional>
#include <map>

#include "engine/served/heard_vocabulary.h"
#include "support/mutex.h"

namespace seeit {

// The engine's own tokenizer, over HTTP.
class RemoteVocabulary : public HeardVocabulary {
 public:
  struct Piece {
    TokenId id = 0;
    std::string bytes;
  };
  // Special tokens in the text count. With `whole`, the tokenizer adds its start tokens.
  using Tokenize = std::function<std::vector<Piece>(std::string_view text, bool whole)>;

  RemoteVocabulary(Tokenize tokenize, int size);

  using Vocabulary::encode;
  TokenIds encode(std::string_view text, std::span<const ByteRange> plain) const override;
  int size() const override { return size_; }
  // For a size that is found out at the warm-up, before any other thread is here.
  void set_size(int size) { size_ = size; }
  std::optional<TokenId> find(std::string_view text) const override;
  TokenIds start_tokens() const override { return start_tokens_; }
  std::vector<std::string> special_texts(std::string_view text) const override;

  // Learns these pieces, which an adapter got from the server by itself, and gives their ids.
  TokenIds heard(const std::vector<Piece>& pieces) const;
  // Replaces each id that we made up with the engine's own ids for that text.
  TokenIds for_the_engine(std::span<const TokenId> ids) const;

 private:
  Tokenize tokenize_;
  int size_;
  TokenIds start_tokens_;
  mutable Mutex mutex_;
  mutable std::map<std::string, std::optional<TokenId>, std::less<>> found_ GUARDED_BY(mutex_);
};

}  // namespace seeit
