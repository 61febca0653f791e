#pragma once

#include <map>
#include <vector>

#include "support/token_id.h"

namespace seeit {

// The samples that came out as the same tokens.
struct SampleGroup {
  TokenIds ids;
  int count = 0;
  double p = 0;  // The odds of these very tokens, after the dials.
};

struct SampleRows {
  std::vector<SampleGroup> rows;
  int rest_count = 0;
  double rest_p = 1;
  std::vector<SampleGroup> rest_examples;  // Some of the samples that `rest_count` counts.
};

// Counts samples, and chooses which of them get rows of their own.
//
// Rows are chosen by their odds. If they were chosen by their counts, the lucky ones would get the rows, and
// "everything else" would always fall short of its expected count.
class SampleCounts {
 public:
  static constexpr std::size_t kMostRows = 20;

  // Fixes the rows before any dice are rolled. That needs the odds of outcomes that may never be drawn.
  void choose_rows(std::vector<SampleGroup> candidates, int samples);
  void add(const TokenIds& ids, double p);

  int total() const { return total_; }
  int distinct() const;
  SampleRows rows() const;
  // For samples whose odds are not known.
  SampleRows rows_by_count() const;
  // Every outcome that was drawn, the most frequent first.
  std::vector<SampleGroup> drawn() const;

 private:
  bool deserves_a_row(const SampleGroup& group) const;

  std::map<TokenIds, SampleGroup> groups_;
  std::vector<TokenIds> chosen_;
  int total_ = 0;
};

}  // namespace seeit
