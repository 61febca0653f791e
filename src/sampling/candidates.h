#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sampling/vector_math.h"
#include "support/error.h"
#include "support/token_id.h"

namespace seeit {

struct EveryTokenBanned : Error {
  EveryTokenBanned() : Error("Every token is banned, so none can be picked. Lift a ban.") {}
};

// The tokens that are still in the running, in order of id, with their scores. An index is a place in that
// list.
class Candidates {
 public:
  // A score per token id. Minus infinity leaves a token out.
  explicit Candidates(std::span<const float> scores);

  int size() const { return static_cast<int>(scores_.size()); }
  TokenId id(int index) const { return ids_.empty() ? index : ids_[index]; }
  std::optional<int> find(TokenId id) const;

  double score(int index) const { return offset_ + scores_[index]; }
  // The scores less one common amount, which changes neither ranks nor odds.
  std::span<const float> relative_scores() const { return scores_; }
  float best_relative_score() const { return scores_[favourite()]; }

  // The softmax of the scores.
  double p(int index) const { return weight(index) / sums().weights; }
  double log_p(int index) const;
  double entropy() const;  // In nats.

  // Indexes by rank. Equal scores rank by lower id.
  int favourite() const;
  std::vector<int> best(int count) const;
  int rank_of(int index) const;
  // In order of id.
  std::vector<int> with_odds_of_at_least(double p) const;
  // The head of the ranking: enough of it that its odds add up to more than `share`.
  std::vector<int> best_covering(double share) const;

  void set_score(int index, double score);
  void replace_scores(std::vector<float> scores);
  void divide_scores(double divisor);
  // Keeps the favourite if `indexes` is empty: every cut leaves a token.
  void keep(std::vector<int> indexes);
  // Throws if nothing would be left.
  void remove(std::span<const int> indexes);

 private:
  double weight(int index) const;
  const ExponentialSums& sums() const;

  TokenIds ids_;  // Empty while the whole vocabulary is in.
  std::vector<float> scores_;
  double offset_ = 0;
  // Each takes a pass over the scores, so it is kept until they change.
  mutable std::optional<int> favourite_;
  mutable std::optional<ExponentialSums> sums_;
};

}  // namespace seeit
