#include "labs/tokens.h"

#include <algorithm>
#include <numeric>

#include "text/builtin_vocabulary.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxTexts = 16;
constexpr std::size_t kShownTokens = 1000;
constexpr std::size_t kMaxReplayedWordBytes = 256;

struct Choice {
  std::string_view name;
  std::string label;
  const Vocabulary& vocabulary;
  int size;

  // Gives null for a served engine's tokenizer, whose merges we cannot see.
  const Tokenizer* ours() const { return dynamic_cast<const Tokenizer*>(&vocabulary); }
  VocabularyFacts facts() const { return {name, label, size, ours() != nullptr}; }
};

std::vector<Choice> vocabularies(const Engine* engine) {
  std::vector<Choice> all;
  for (const auto& [name, label] : {std::pair("gpt2", "GPT-2"), {"o200k_base", "GPT-4o"}}) {
    const Tokenizer& tokenizer = builtin_vocabulary(name);
    all.push_back({name, label, tokenizer, tokenizer.size()});
  }
  if (engine != nullptr && engine->info().abilities.own_tokens)
    all.push_back({"model", engine->info().name, engine->tokenizer(), engine->info().vocabulary});
  return all;
}

std::vector<TokenBox> boxes(std::span<const TokenId> ids, const Vocabulary& vocabulary) {
  std::vector<TokenBox> list;
  for (const TokenId id : ids) {
    const std::string label = vocabulary.label(id);
    list.push_back({.id = id, .text = label, .piece = label != vocabulary.bytes(id)});
  }
  return list;
}

SplitText split(const std::string& text, const Choice& choice) {
  std::vector<std::size_t> starts;
  const TokenIds ids =
      choice.ours() ? choice.ours()->encode_words(text, starts) : choice.vocabulary.encode_plain(text);
  if (!choice.ours()) {
    starts.resize(ids.size());
    std::iota(starts.begin(), starts.end(), 0);
  }
  starts.push_back(ids.size());

  std::vector<SplitWord> words;
  for (std::size_t word = 0; word + 1 < starts.size() && starts[word] < kShownTokens; ++word) {
    const std::size_t end = std::min(starts[word + 1], kShownTokens);
    const std::span<const TokenId> tokens(ids.data() + starts[word], ids.data() + end);
    std::string bytes;
    for (const TokenId id : tokens) bytes += choice.vocabulary.bytes(id);
    words.push_back({.text = show_bytes(bytes), .tokens = boxes(tokens, choice.vocabulary)});
  }
  return {.count = ids.size(), .words = std::move(words)};
}

}  // namespace

VocabularyComparison compare_vocabularies(std::span<const std::string> texts, const Engine* engine) {
  if (texts.size() > kMaxTexts) throw Error("Compare at most {} texts at once.", kMaxTexts);
  VocabularyComparison comparison;
  for (const Choice& choice : vocabularies(engine)) {
    VocabularySplits& splits = comparison.vocabularies.emplace_back(VocabularySplits{choice.facts()});
    for (const std::string& text : texts) splits.texts.push_back(split(text, choice));
  }
  return comparison;
}

TextCounts count_text(std::string_view text, const Engine* engine) {
  require_utf8(text, "The file");
  static const Regex word(R"(\S+)");
  std::size_t words = 0;
  word.split(text, [&](std::string_view, bool matched) { words += matched ? 1 : 0; });

  std::vector<VocabularyCount> list;
  for (const Choice& choice : vocabularies(engine)) {
    if (choice.ours()) list.push_back({choice.facts(), choice.vocabulary.encode_plain(text).size()});
  }
  return {.characters = count_characters(text), .words = words, .vocabularies = std::move(list)};
}

MergeReplay replay_merges(std::string_view vocabulary, std::string_view word, const Engine* engine) {
  if (word.size() > kMaxReplayedWordBytes)
    throw Error("Merges are replayed in words of up to {} bytes.", kMaxReplayedWordBytes);
  const std::vector<Choice> all = vocabularies(engine);
  const auto choice = std::ranges::find(all, vocabulary, &Choice::name);
  if (choice == all.end() || !choice->ours())
    throw Error("The merges of {} are not known here.", excerpt(vocabulary));

  std::vector<MergeStep> steps;
  for (const Bpe::Step& step : choice->ours()->bpe().steps(word))
    steps.push_back({.rank = step.rank, .tokens = boxes(step.tokens, choice->vocabulary)});
  return {.steps = std::move(steps)};
}

}  // namespace seeit
