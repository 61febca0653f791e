#include "text/bpe.h"

#include <algorithm>
#include <functional>

namespace seeit {
namespace {

constexpr std::int32_t kNone = -1;

// One token of a word, linked to its neighbours so that joining two takes constant time.
struct Symbol {
  TokenId id;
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
  symbols.clear();
  for (const char byte : word) {
    // Some vocabularies lack a few control bytes. Hugging Face drops those, and so do we.
    if (const auto id = byte_ids_[static_cast<unsigned char>(byte)]) {
      const auto position = static_cast<std::int32_t>(symbols.size());
      symbols.push_back({.id = *id, .previous = position - 1, .next = position + 1});
    }
  }
  if (symbols.empty()) return;
  symbols.back().next = kNone;
  const auto read_into = [&](TokenIds& ids) {
    for (std::int32_t at = 0; at != kNone; at = symbols[at].next) ids.push_back(symbols[at].id);
  };
  if (steps != nullptr) read_into(steps->emplace_back().tokens);

  const auto look_for_merge = [&](std::int32_t position) {
    Symbol& left = symbols[position];
    left.rank = kNone;
    if (left.next == kNone) return;
    const auto merge = merges_.find(pack(left.id, symbols[left.next].id));
    if (merge == merges_.end()) return;
    left.rank = merge->second.rank;
    left.joined = merge->second.joined;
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
    if (steps != nullptr) read_into(steps->emplace_back(Step{.rank = rank}).tokens);
  }
  read_into(out);
}

}  // namespace seeit
