#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.h"

// Lab 1: one text under several vocabularies. `engine` is null while no model is loaded.
namespace seeit {

struct VocabularyFacts {
  std::string_view name;
  std::string label;
  int size = 0;
  bool merges = false;  // Its merges are known here, and can be replayed.
};

struct TokenBox {
  TokenId id = 0;
  std::string text;
  bool piece = false;  // Its bytes are not whole characters.
};

struct SplitWord {
  std::string text;
  std::vector<TokenBox> tokens;
};

struct SplitText {
  std::size_t count = 0;
  std::vector<SplitWord> words;  // Of a long text, only the first.
};

struct VocabularySplits : VocabularyFacts {
  std::vector<SplitText> texts;
};

struct VocabularyComparison {
  std::vector<VocabularySplits> vocabularies;
};

struct VocabularyCount : VocabularyFacts {
  std::size_t count = 0;
};

struct TextCounts {
  std::size_t characters = 0;
  std::size_t words = 0;
  std::vector<VocabularyCount> vocabularies;
};

struct MergeStep {
  std::optional<std::int32_t> rank;
  std::vector<TokenBox> tokens;
};

struct MergeReplay {
  std::vector<MergeStep> steps;
};

// Splits each text under each vocabulary, word by word.
VocabularyComparison compare_vocabularies(std::span<const std::string> texts, const Engine* engine);

// Gives only the counts, so the text may be as long as a book.
TextCounts count_text(std::string_view text, const Engine* engine);

// Gives a word's tokens after each of the merges that the vocabulary makes in it.
MergeReplay replay_merges(std::string_view vocabulary, std::string_view word, const Engine* engine);

}  // namespace seeit
