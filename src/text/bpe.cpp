#include "text/bpe.h"

#include <algorithm>
#include <functional>

#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::int32_t kNone = -1;

// One token of a word, linked to its neighbours so that joining two takes constant time.
struct Symbol {
  TokenId id;          // kNone for a character that the vocabulary lacks.
  std::int32_t start;  // In bytes from the start of the word.
  std::int32_t previous;
  std::int32_t next;
  std::int32_t rank = kNone;  // Of the merge with the next symbol.
  TokenId joined = kNone;
};

std::uint64_t pack(std::int32_t high, std::int32_t low) {
  return static_cast<std::uint64_t>(high) << 32 | static_cast<std::uint32_t>(low);
}

}  // namespace

Bpe::Bpe(std::vector<std::string> pieces) : pieces_(std::move(pieces)) {
  ids_.reserve(pieces_.size());
  merges_.reserve(pieces_.size());
  for (TokenId id = 0; id < std::ssize(pieces_); ++id) {
    const std::string& piece = pieces_[id];
    if (!piece.empty()) ids_.emplace(piece, id);
    if (piece.size() == 1) byte_ids_[static_cast<unsigned char>(piece[0])] = id;
  }
}

std::optional<TokenId> Bpe::find(std::string_view bytes) const {
  const auto found = ids_.find(bytes);
  if (found == ids_.end()) return std::nullopt;
  return found->second;
}

bool Bpe::add_merge(std::string_view left, std::string_view right, std::int32_t rank) {
  const auto left_id = find(left);
  const auto right_id = left_id ? find(right) : std::nullopt;
  const auto joined = right_id ? find(std::string(left).append(right)) : std::nullopt;
  if (!left_id || !right_id || !joined) return false;
  merges_[pack(*left_id, *right_id)] = {rank, *joined};
  return true;
}

void Bpe::start_from_characters(const ByteTokens& fallback) {
  from_characters_ = true;
  for (std::size_t byte = 0; byte < fallback.size(); ++byte) {
    const std::optional<TokenId> id = fallback[byte];
    if (!id) continue;
    byte_ids_[byte] = id;
    pieces_.at(*id).assign(1, static_cast<char>(byte));
  }
}

void Bpe::merge_by_scores(std::span<const float> scores) {
  std::vector<float> sorted(scores.begin(), scores.end());
  std::ranges::sort(sorted, std::greater{});
  for (const float score : scores)
    ranks_by_id_.push_back(
        static_cast<std::int32_t>(std::ranges::lower_bound(sorted, score, std::greater{}) - sorted.begin()));
}

// The symbols of one word, while they merge.
class Bpe::Word {
 public:
  Word(const Bpe& bpe, std::string_view text, std::vector<Symbol>& symbols)
      : bpe_(bpe), text_(text), symbols_(symbols) {
    symbols.clear();
    for (std::size_t at = 0, length = 1; at < text.size(); at += length) {
      std::optional<TokenId> id = bpe.byte_ids_[static_cast<unsigned char>(text[at])];
      if (bpe.from_characters_) {
        length = std::max<std::size_t>(character_length(text.substr(at)), 1);
        id = bpe.find(text.substr(at, length)).value_or(kNone);
      }
      if (!id)
        continue;  // Some vocabularies lack a few control bytes. Hugging Face drops those, and so do we.
      const auto position = static_cast<std::int32_t>(symbols.size());
      symbols.push_back({.id = *id,
                         .start = static_cast<std::int32_t>(at),
                         .previous = position - 1,
                         .next = position + 1});
    }
    if (!symbols.empty()) symbols.back().next = kNone;
  }

  std::optional<Merge> merge_with_next(const Symbol& left) const {
    if (left.next == kNone) return std::nullopt;
    const Symbol& right = symbols_[left.next];
    if (bpe_.ranks_by_id_.empty()) {
      const auto found = bpe_.merges_.find(pack(left.id, right.id));
      return found == bpe_.merges_.end() ? std::nullopt : std::optional(found->second);
    }
    const std::optional<TokenId> joined = bpe_.find(bytes_of(left, right));
    return joined ? std::optional(Merge{bpe_.ranks_by_id_[*joined], *joined}) : std::nullopt;
  }

  void read_into(TokenIds& ids) const {
    for (std::int32_t at = 0; at != kNone; at = symbols_[at].next) {
      if (symbols_[at].id != kNone) {
        ids.push_back(symbols_[at].id);
        continue;
      }
      for (const char byte : bytes_of(symbols_[at], symbols_[at])) {
        if (const auto id = bpe_.byte_ids_[static_cast<unsigned char>(byte)]) ids.push_back(*id);
      }
    }
  }

 private:
  std::string_view bytes_of(const Symbol& first, const Symbol& last) const {
    return text_.substr(0, last.next == kNone ? text_.size() : symbols_[last.next].start).substr(first.start);
  }

  const Bpe& bpe_;
  std::string_view text_;
  const std::vector<Symbol>& symbols_;
};

std::vector<Bpe::Step> Bpe::steps(std::string_view word) const {
  std::vector<Step> all;
  TokenIds merged;
  merge(word, false, merged, &all);
  Step last;
  encode(word, last.tokens);
  if (last.tokens != merged) all.push_back(std::move(last));
  return all;
}

void Bpe::merge(std::string_view word, bool look_up, TokenIds& out, std::vector<Step>* steps) const {
  if (const auto whole = look_up ? find(word) : std::nullopt) {
    out.push_back(*whole);
    return;
  }

  thread_local std::vector<Symbol> symbols;
  thread_local std::vector<std::uint64_t> queue;  // A heap of (rank, position), lowest first.
  const Word merging(*this, word, symbols);
  if (symbols.empty()) return;
  if (steps != nullptr) merging.read_into(steps->emplace_back().tokens);

  const auto look_for_merge = [&](std::int32_t position) {
    Symbol& left = symbols[position];
    const std::optional<Merge> merge = merging.merge_with_next(left);
    left.rank = merge ? merge->rank : kNone;
    if (!merge) return;
    left.joined = merge->joined;
    queue.push_back(pack(left.rank, position));
    std::ranges::push_heap(queue, std::greater{});
  };

  queue.clear();
  for (std::int32_t position = 0; position < std::ssize(symbols); ++position) look_for_merge(position);
  while (!queue.empty()) {
    std::ranges::pop_heap(queue, std::greater{});
    const auto rank = static_cast<std::int32_t>(queue.back() >> 32);
    const auto position = static_cast<std::int32_t>(queue.back());
    queue.pop_back();
    Symbol& left = symbols[position];
    if (left.rank != rank) continue;  // A neighbour has merged since this was queued.

    Symbol& right = symbols[left.next];
    right.rank = kNone;
    left.id = left.joined;
    left.next = right.next;
    if (left.next != kNone) symbols[left.next].previous = position;
    look_for_merge(position);
    if (left.previous != kNone) look_for_merge(left.previous);
    if (steps != nullptr) merging.read_into(steps->emplace_back(Step{.rank = rank}).tokens);
  }
  merging.read_into(out);
}

}  // namespace seeit
