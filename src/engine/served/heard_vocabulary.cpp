#include "engine/served/heard_vocabulary.h"

#include "text/builtin_vocabulary.h"

namespace seeit {
namespace {

constexpr TokenId kReasoningBit = 1 << 29;

// FNV-1a, since these ids are stored and must be the same on every machine.
TokenId hash_of(std::string_view bytes) {
  std::uint32_t hash = 2166136261;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619;
  return static_cast<TokenId>(hash % kReasoningBit);
}

}  // namespace

const Tokenizer& HeardVocabulary::stand_in() {
  return builtin_vocabulary("o200k_base");
}

TokenId HeardVocabulary::own_id(std::string_view bytes, bool reasoning, int nth) const {
  const Lock lock(mutex_);
  for (TokenId hash = hash_of(bytes) + nth;; ++hash) {
    const TokenId id = kFirstOwnId + (reasoning ? kReasoningBit : 0) + hash % kReasoningBit;
    if (bytes_.try_emplace(id, bytes).first->second == bytes) return id;
  }
}

void HeardVocabulary::hear(TokenId id, std::string_view bytes, bool special) const {
  const Lock lock(mutex_);
  bytes_.try_emplace(id, bytes);
  if (special) special_.insert(id);
}

void HeardVocabulary::hear_label(TokenId id, std::string_view label) const {
  hear(id, label == kPartOfACharacter ? "" : bytes_shown(label));
}

bool HeardVocabulary::has_heard(TokenId id) const {
  const Lock lock(mutex_);
  return bytes_.contains(id);
}

int HeardVocabulary::count_roughly(std::string_view text) const {
  return stand_in().count_roughly(text);
}

std::string_view HeardVocabulary::bytes(TokenId id) const {
  const Lock lock(mutex_);
  const auto found = bytes_.find(id);
  return found == bytes_.end() ? std::string_view() : found->second;
}

std::string HeardVocabulary::label(TokenId id) const {
  const std::string_view text = bytes(id);
  return text.empty() ? std::string(kPartOfACharacter) : show_bytes(text);
}

bool HeardVocabulary::is_special(TokenId id) const {
  const Lock lock(mutex_);
  return special_.contains(id);
}

bool HeardVocabulary::is_reasoning(TokenId id) const {
  return id >= kFirstOwnId + kReasoningBit;
}

}  // namespace seeit
