#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace seeit {

// In all of these, the mark at a word's end is written "_".
struct CountedPair {
  std::string left;
  std::string right;
  std::int64_t count = 0;

  bool operator==(const CountedPair&) const = default;
};

struct CountedWord {
  std::int64_t count = 0;
  std::vector<std::string> symbols;
};

struct WordPiece {
  std::string text;
  bool known = false;  // A character that the trainer never saw is not known.
};

// Lab 2: learns a vocabulary by byte pair encoding, as Sennrich, Haddow and Birch (2016) describe it. Words
// start as characters and an end mark, and the commonest pair of neighbours joins. It is tuned
// for whole books: read plain_bpe_trainer.cpp first, and then merge().
class BpeTrainer {
 public:
  explicit BpeTrainer(std::string_view text);

  // Joins the commonest pair. Returns false once every word is one symbol.
  bool merge();

  std::vector<CountedPair> merges() const;
  std::vector<CountedPair> commonest_pairs(std::size_t most) const;
  // The first different words as they stand now, with how often each is in the text.
  std::vector<CountedWord> words(std::size_t most) const;
  std::size_t word_count() const { return words_.size(); }
  std::vector<std::string> alphabet() const;
  // Builds the words of another text from what has been learned.
  std::vector<std::vector<WordPiece>> apply(std::string_view text) const;

 private:
  using Symbol = int;
  using Pair = std::pair<Symbol, Symbol>;
  static constexpr int kNone = -1;

  // One symbol of a word. The cells lie in the order of the text, so a lower index was seen earlier.
  struct Cell {
    Symbol symbol;
    int previous;
    int next;
    int word;
  };
  struct Word {
    int first_cell = 0;
    std::int64_t count = 0;
  };
  struct Uses {
    std::int64_t count = 0;
    std::set<int> cells;  // These are the places where the pair's left half stands.

    // The commonest sorts first, and among equals the one seen first.
    std::pair<std::int64_t, int> standing() const { return {-count, *cells.begin()}; }
  };

  Symbol symbol_for(const std::string& text);
  void count_pair_at(int cell, bool present);
  CountedPair describe(Pair pair, std::int64_t count) const;

  std::vector<std::string> texts_;  // A symbol is an index into it.
  std::size_t alphabet_size_ = 0;
  boost::unordered_flat_map<std::string, Symbol> symbols_;
  std::vector<Cell> cells_;
  std::vector<Word> words_;
  boost::unordered_flat_map<Pair, Uses> uses_;
  std::map<std::pair<std::int64_t, int>, Pair> ranking_;
  std::vector<std::pair<Pair, std::int64_t>> merges_;
};

struct BpeProgress {
  static constexpr int kMaxMerges = 5000;

  std::vector<CountedPair> merges;
  std::vector<CountedPair> pairs;  // The commonest that are left.
  std::vector<CountedWord> words;
  std::size_t word_count = 0;
  std::vector<std::string> alphabet;
  std::vector<std::vector<WordPiece>> test;
};

// Shows where training on `text` stands after so many merges, and builds the words of `test` from those.
BpeProgress train_bpe(std::string_view text, int merges, std::string_view test);

}  // namespace seeit
