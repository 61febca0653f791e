#include "labs/bpe_trainer.h"

#include <ranges>

#include "support/error.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr char kEndMark = ' ';  // No word holds one, whereas a word may hold an underscore.
constexpr std::size_t kMaxWordBytes = 10'000;
constexpr std::size_t kMaxCells = 10'000'000;
constexpr std::size_t kMaxTestBytes = 1000;
constexpr std::size_t kShownWords = 40;
constexpr std::size_t kShownPairs = 8;

void for_each_word(std::string_view text, const std::function<void(std::string_view)>& take) {
  require_utf8(text, "The text");
  static const Regex word(R"(\S+)");
  word.split(text, [&](std::string_view piece, bool matched) {
    if (matched && piece.size() > kMaxWordBytes)
      throw Error("A word may have at most {} bytes. Words are split at spaces and line breaks.",
                  kMaxWordBytes);
    if (matched) take(normalize(piece, NormalForm::kNfc));
  });
}

std::vector<std::string> characters_of(std::string_view word) {
  std::vector<std::string> characters;
  for (; !word.empty(); word.remove_prefix(characters.back().size()))
    characters.emplace_back(word.substr(0, character_length(word)));
  characters.emplace_back(1, kEndMark);
  return characters;
}

std::string shown(std::string text) {
  if (text.ends_with(kEndMark)) text.back() = '_';
  return text;
}

}  // namespace

BpeTrainer::BpeTrainer(std::string_view text) {
  boost::unordered_flat_map<std::string, int> seen;
  for_each_word(text, [&](std::string_view spelling) {
    const auto [entry, is_new] = seen.try_emplace(std::string(spelling), static_cast<int>(words_.size()));
    const int word = entry->second;
    if (is_new) {
      const int first = words_.emplace_back(Word{static_cast<int>(cells_.size())}).first_cell;
      for (int cell = first; const std::string& character : characters_of(spelling)) {
        cells_.push_back({symbol_for(character), cell == first ? kNone : cell - 1, cell + 1, word});
        ++cell;
      }
      cells_.back().next = kNone;
    }
    if (cells_.size() > kMaxCells)
      throw Error("A text's different words may have {} characters in all.", kMaxCells);
    ++words_[word].count;
  });
  alphabet_size_ = texts_.size();
  for (int cell = 0; cell < std::ssize(cells_); ++cell) count_pair_at(cell, true);
}

bool BpeTrainer::merge() {
  if (ranking_.empty()) return false;
  const Pair pair = ranking_.begin()->second;
  merges_.emplace_back(pair, uses_.at(pair).count);
  const Symbol joined = symbol_for(texts_[pair.first] + texts_[pair.second]);

  // The pair joins wherever it stands, from left to right. Only its neighbours need counting again.
  for (auto left = uses_.find(pair); left != uses_.end(); left = uses_.find(pair)) {
    const int at = *left->second.cells.begin();
    Cell& cell = cells_[at];
    for (const int touched : {cell.previous, at, cell.next}) count_pair_at(touched, false);
    cell.symbol = joined;
    cell.next = cells_[cell.next].next;
    if (cell.next != kNone) cells_[cell.next].previous = at;
    for (const int touched : {cell.previous, at}) count_pair_at(touched, true);
  }
  return true;
}

void BpeTrainer::count_pair_at(int cell, bool present) {
  if (cell == kNone || cells_[cell].next == kNone) return;
  const Pair pair{cells_[cell].symbol, cells_[cells_[cell].next].symbol};
  Uses& uses = uses_[pair];
  if (!uses.cells.empty()) ranking_.erase(uses.standing());
  uses.count += (present ? 1 : -1) * words_[cells_[cell].word].count;
  if (present) {
    uses.cells.insert(cell);
  } else {
    uses.cells.erase(cell);
  }
  if (uses.cells.empty()) {
    uses_.erase(pair);
  } else {
    ranking_[uses.standing()] = pair;
  }
}

BpeTrainer::Symbol BpeTrainer::symbol_for(const std::string& text) {
  const auto [entry, is_new] = symbols_.try_emplace(text, static_cast<Symbol>(texts_.size()));
  if (is_new) texts_.push_back(text);
  return entry->second;
}

CountedPair BpeTrainer::describe(Pair pair, std::int64_t count) const {
  return {.left = shown(texts_[pair.first]), .right = shown(texts_[pair.second]), .count = count};
}

std::vector<CountedPair> BpeTrainer::merges() const {
  std::vector<CountedPair> list;
  list.reserve(merges_.size());
  for (const auto& [pair, count] : merges_) list.push_back(describe(pair, count));
  return list;
}

std::vector<CountedPair> BpeTrainer::commonest_pairs(std::size_t most) const {
  std::vector<CountedPair> list;
  for (const auto& [standing, pair] : ranking_ | std::views::take(most))
    list.push_back(describe(pair, -standing.first));
  return list;
}

std::vector<CountedWord> BpeTrainer::words(std::size_t most) const {
  std::vector<CountedWord> list;
  for (const Word& word : words_ | std::views::take(most)) {
    std::vector<std::string>& symbols = list.emplace_back(CountedWord{word.count}).symbols;
    for (int cell = word.first_cell; cell != kNone; cell = cells_[cell].next)
      symbols.push_back(shown(texts_[cells_[cell].symbol]));
  }
  return list;
}

std::vector<std::string> BpeTrainer::alphabet() const {
  std::vector<std::string> characters(alphabet_size_);
  std::transform(texts_.begin(), texts_.begin() + std::ssize(characters), characters.begin(), shown);
  return characters;
}

std::vector<std::vector<WordPiece>> BpeTrainer::apply(std::string_view text) const {
  std::vector<std::vector<WordPiece>> list;
  for_each_word(text, [&](std::string_view word) {
    std::vector<std::string> pieces = characters_of(word);
    for (const auto& [pair, count] : merges_) {
      for (std::size_t at = 0; at + 1 < pieces.size(); ++at) {
        if (pieces[at] != texts_[pair.first] || pieces[at + 1] != texts_[pair.second]) continue;
        pieces[at] += pieces[at + 1];
        pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(at) + 1);
      }
    }
    std::vector<WordPiece>& built = list.emplace_back();
    for (const std::string& piece : pieces)
      built.push_back({.text = shown(piece), .known = symbols_.contains(piece)});
  });
  return list;
}

BpeProgress train_bpe(std::string_view text, int merges, std::string_view test) {
  if (test.size() > kMaxTestBytes) throw Error("Try at most {} bytes of new words.", kMaxTestBytes);
  BpeTrainer trainer(text);
  while (merges > 0 && trainer.merge()) --merges;
  return {.merges = trainer.merges(),
          .pairs = trainer.commonest_pairs(kShownPairs),
          .words = trainer.words(kShownWords),
          .word_count = trainer.word_count(),
          .alphabet = trainer.alphabet(),
          .test = trainer.apply(test)};
}

}  // namespace seeit
