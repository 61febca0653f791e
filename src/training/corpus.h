#pragma once

#include <optional>
#include <random>

#include "training/learned_vocabulary.h"
#include "training/pass.h"

namespace seeit::training {

struct TextChoice {
  static constexpr std::size_t kMaxBytes = 200'000;
  static constexpr std::size_t kMaxSentences = 50;
  static constexpr int kTimesEachSentence = 30;

  std::optional<std::string> own;  // Without it, the toy text is used.
  int false_percent = 30;
  std::vector<std::string> sentences;  // Each is added often enough to be learned.

  bool operator==(const TextChoice&) const = default;
};

// A passage is a line, or a piece of a long one. A tenth are held back, and never trained on.
struct Passages {
  std::vector<TokenIds> seen;
  std::vector<TokenIds> held_back;
};

// All that one training reads, as tokens.
struct Corpus {
  // Throws if there is too little text. Too much is cut, and `notice` says so.
  explicit Corpus(const TextChoice& choice);

  std::optional<std::string> notice;
  std::string text;
  LearnedVocabulary vocabulary;
  Passages lines;
  Passages exchanges;  // Only the toy text has these.
};

// Deals passages out in a random order, and shuffles them again when all have had their turn. The order of
// the lines therefore teaches nothing.
class Dealer {
 public:
  Dealer(const std::vector<TokenIds>& passages, std::uint32_t seed) : passages_(&passages), dice_(seed) {}

  Batch deal(int sequences);

 private:
  const std::vector<TokenIds>* passages_;
  std::mt19937 dice_;
  std::vector<std::size_t> left_;
};

}  // namespace seeit::training
