#include "sampling/candidates.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sampling/vector_math.h"
#include "support/error.h"

namespace seeit {
namespace {

// Scores stay this far inside float's range, so that no setting can make a difference of two overflow.
constexpr float kScoreLimit = 1e37F;

}  // namespace

Candidates::Candidates(std::span<const float> scores) : scores_(scores.begin(), scores.end()) {
  int unusual = 0;
  for (const float score : scores) unusual += std::abs(score) <= kScoreLimit ? 0 : 1;
  if (unusual == 0 && !scores.empty()) return;

  std::vector<int> left_out;
  for (int id = 0; id < size(); ++id) {
    if (!(scores[id] <= kScoreLimit))
      throw Error("The score of token {} is {}, which has no odds.", id, scores[id]);
    if (scores[id] < -kScoreLimit) left_out.push_back(id);
  }
  remove(left_out);
}

std::optional<int> Candidates::find(TokenId id) const {
  const int index = ids_.empty() ? id : static_cast<int>(std::ranges::lower_bound(ids_, id) - ids_.begin());
  if (index < 0 || index >= size() || this->id(index) != id) return std::nullopt;
  return index;
}

const Odds& Candidates::odds() const {
  if (!odds_) {
    Odds odds{.weights = std::vector<float>(scores_.size())};
    const ExponentialSums sums = exponentiate(scores_, highest(scores_), odds.weights);
    odds.total = sums.weights;
    odds.entropy = std::log(sums.weights) - sums.weighted_exponents / sums.weights;
    odds_ = std::move(odds);
  }
  return *odds_;
}

int Candidates::favourite() const {
  return indexes_at_least(scores_, highest(scores_)).front();
}

std::vector<int> Candidates::best(int count) const {
  count = std::min(count, size());
  // The k-th best of a sample is no better than the k-th best of all, so what lies below it needs no sorting.
  const int stride = static_cast<int>(std::sqrt(size() / count));
  float floor = -kScoreLimit;
  if (stride > 1) {
    std::vector<float> sample;
    for (int index = 0; index < size(); index += stride) sample.push_back(scores_[index]);
    std::ranges::nth_element(sample, sample.begin() + count - 1, std::greater{});
    floor = sample[count - 1];
  }
  std::vector<int> indexes = indexes_at_least(scores_, floor);
  rank(scores_, indexes);
  indexes.resize(count);
  return indexes;
}

int Candidates::rank_of(int index) const {
  const float own = scores_[index];
  int ahead = 0;
  for (int other = 0; other < index; ++other) ahead += scores_[other] >= own ? 1 : 0;
  for (int other = index; other < size(); ++other) ahead += scores_[other] > own ? 1 : 0;
  return ahead + 1;
}

std::vector<int> Candidates::best_covering(double share) const {
  // Tokens that each have less than an even split of the remainder cannot add up to the remainder.
  const double floor = 0.999 * (1 - share) * odds().total / size();
  std::vector<int> indexes = indexes_at_least(
      odds().weights, std::max(static_cast<float>(floor), std::numeric_limits<float>::min()));
  rank(scores_, indexes);
  return indexes;
}

void Candidates::set_score(int index, double score) {
  scores_[index] = static_cast<float>(std::clamp<double>(score - offset_, -kScoreLimit, kScoreLimit));
  odds_.reset();
}

void Candidates::divide_scores(double divisor) {
  // With the best score taken out first, a tiny divisor neither overflows nor blurs the best few.
  const float best = highest(scores_);
  const auto factor = static_cast<float>(std::min<double>(1 / divisor, kScoreLimit));
  for (float& score : scores_) score = std::max((score - best) * factor, -kScoreLimit);
  offset_ = (offset_ + best) * factor;
  odds_.reset();
}

void Candidates::keep(std::vector<int> indexes) {
  if (std::ssize(indexes) == size()) return;
  if (indexes.empty()) indexes = {favourite()};
  if (!std::ranges::is_sorted(indexes)) {
    std::vector<char> kept(scores_.size());
    for (const int index : indexes) kept[index] = 1;
    auto next = kept.begin();
    for (int& index : indexes) {
      next = std::find(next, kept.end(), 1);
      index = static_cast<int>(next++ - kept.begin());
    }
  }
  std::vector<float> scores(indexes.size());
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    scores[i] = scores_[indexes[i]];
    indexes[i] = id(indexes[i]);
  }
  scores_ = std::move(scores);
  ids_ = std::move(indexes);
  odds_.reset();
}

void Candidates::remove(std::span<const int> indexes) {
  std::vector<char> removed(scores_.size());
  for (const int index : indexes) removed[index] = 1;
  std::vector<int> rest;
  rest.reserve(scores_.size());
  for (int index = 0; index < size(); ++index) {
    if (removed[index] == 0) rest.push_back(index);
  }
  if (rest.empty()) throw Error("Every token is banned, so none can be picked. Lift a ban.");
  keep(std::move(rest));
}

}  // namespace seeit
