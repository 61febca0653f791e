#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"

namespace seeit {

// Lab 2: learns a vocabulary by byte pair encoding, as Sennrich, Haddow and Birch (2016) describe it. Words
// start as characters and an end mark, and the commonest pair of neighbours joins. Read merge() first.
class BpeTrainer {
 public:
  explicit BpeTrainer(std::string_view text);

  // False once every word is one symbol.
  bool merge();

  // Each has `left`, `right` and `count`. The end mark is written "_".
  Json merges() const;
  Json commonest_pairs(std::size_t most) const;
  // The first different words as they stand now, with how often each is in the text.
  Json words(std::size_t most) const;
  std::size_t word_count() const { return words_.size(); }
  std::vector<std::string> alphabet() const;
  // Builds the words of another text from what has been learned.
  Json apply(std::string_view text) const;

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
    std::set<int> cells;  // Where its left half stands.

    // The commonest sorts first, and among equals the one seen first.
    std::pair<std::int64_t, int> standing() const { return {-count, *cells.begin()}; }
  };

  Symbol symbol_for(const std::string& text);
  void count_pair_at(int cell, bool present);
  Json describe(Pair pair, std::int64_t count) const;

  std::vector<std::string> texts_;  // By symbol.
  std::size_t alphabet_size_ = 0;
  boost::unordered_flat_map<std::string, Symbol> symbols_;
  std::vector<Cell> cells_;
  std::vector<Word> words_;
  boost::unordered_flat_map<Pair, Uses> uses_;
  std::map<std::pair<std::int64_t, int>, Pair> ranking_;
  std::vector<std::pair<Pair, std::int64_t>> merges_;
};

}  // namespace seeit
