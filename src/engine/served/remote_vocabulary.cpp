#include "engine/served/remote_vocabulary.h"

#include <algorithm>

namespace seeit {
namespace {

constexpr std::size_t kMostTagsAskedAbout = 64;
constexpr std::size_t kMostRemembered = 10'000;

// No engine lists its special tokens, but they all look like <|end|>, <end_of_turn>, <eos> or [INST]. Markup
// such as <b> or <think> may be one token too, and is only text.
void each_tag(std::string_view text, const std::function<void(std::string_view)>& take) {
  static const Regex tag(
      R"(</?(?:s|bos|eos|pad|unk|mask)>|(?!</?[a-z]+\d?>)<[^<>\s]{1,60}>|\[/?[A-Z_]{2,40}\])");
  tag.split(text, [&](std::string_view piece, bool matched) {
    if (matched) take(piece);
  });
}

}  // namespace

RemoteVocabulary::RemoteVocabulary(Tokenize tokenize, int size)
    : tokenize_(std::move(tokenize)), size_(size) {
  start_tokens_ = heard(tokenize_("a", true));
  const TokenIds bare = heard(tokenize_("a", false));
  start_tokens_.erase(std::ranges::search(start_tokens_, bare).begin(), start_tokens_.end());
}

TokenIds RemoteVocabulary::heard(const std::vector<Piece>& pieces) const {
  TokenIds ids;
  ids.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    hear(piece.id, piece.bytes);
    ids.push_back(piece.id);
  }
  return ids;
}

// Not every engine can be told to leave special tokens as text, but none finds one that is cut in two.
TokenIds RemoteVocabulary::encode(std::string_view text, std::span<const ByteRange> plain) const {
  require_utf8(text, "The text");
  TokenIds ids;
  std::size_t done = 0;
  const auto through = [&](std::size_t end) {
    if (end > done)
      std::ranges::copy(heard(tokenize_(text.substr(done, end - done), false)), std::back_inserter(ids));
    done = end;
  };
  for (const ByteRange& range : plain) {
    const std::string_view stretch = text.substr(range.begin, range.end - range.begin);
    const std::vector<std::string> special = special_texts(stretch);
    each_tag(stretch, [&](std::string_view tag) {
      if (std::ranges::binary_search(special, tag)) through(tag.data() - text.data() + 1);
    });
  }
  through(text.size());
  return ids;
}

std::optional<TokenId> RemoteVocabulary::find(std::string_view text) const {
  Lock lock(mutex_);
  if (const auto known = found_.find(text); known != found_.end()) return known->second;
  lock.unlock();
  const TokenIds ids = encode(text);
  const auto whole = std::ranges::find(ids, text, [&](TokenId id) { return bytes(id); });
  lock.lock();
  if (found_.size() == kMostRemembered) found_.clear();
  return found_[std::string(text)] = whole == ids.end() ? std::nullopt : std::optional(*whole);
}

std::vector<std::string> RemoteVocabulary::special_texts(std::string_view text) const {
  std::set<std::string_view> tags;
  each_tag(text, [&](std::string_view tag) { tags.insert(tag); });
  std::vector<std::string> special;
  if (tags.size() <= kMostTagsAskedAbout) {
    std::ranges::copy_if(std::vector<std::string>(tags.begin(), tags.end()), std::back_inserter(special),
                         [&](const std::string& tag) { return find(tag).has_value(); });
    return special;
  }
  // A page of markup has many tags, so one request asks about all of them.
  std::string all;
  for (const std::string_view tag : tags) all.append(tag).append(" ");
  for (const TokenId id : encode(all)) {
    if (tags.contains(bytes(id))) special.emplace_back(bytes(id));
  }
  return special;
}

TokenIds RemoteVocabulary::for_the_engine(std::span<const TokenId> ids) const {
  TokenIds real;
  for (const TokenId id : ids) {
    if (id < kFirstOwnId) {
      real.push_back(id);
    } else {
      std::ranges::copy(encode_plain(TextDecoder().push(bytes(id))), std::back_inserter(real));
    }
  }
  return real;
}

}  // namespace seeit
