#include "sampling/candidates.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cmath>

#include "support/error.h"

namespace seeit {
namespace {

// Scores stay this far inside float's range, so that no setting can make a difference of two overflow.
constexpr float kScoreLimit = 1e37F;
constexpr double kUsualHead = 1000;

}  // namespace

Candidates::Candidates(std::span<const float> scores) : scores_(scores.begin(), scores.end()) {
  if (const Extremes range = scores.empty() ? Extremes{.finite = false} : extremes(scores_);
      range.finite && range.lowest >= -kScoreLimit && range.highest <= kScoreLimit) {
    favourite_ = indexes_at_least(scores_, range.highest).front();
    return;
  }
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

const ExponentialSums& Candidates::sums() const {
  if (!sums_) sums_ = exponentiate(scores_, best_relative_score());
  return *sums_;
}

// The favourite's is 1.
double Candidates::weight(int index) const {
  return std::exp(scores_[index] - best_relative_score());
}

double Candidates::log_p(int index) const {
  return double{scores_[index]} - best_relative_score() - std::log(sums().weights);
}

double Candidates::entropy() const {
  return std::log(sums().weights) - sums().weighted_exponents / sums().weights;
}

int Candidates::favourite() const {
  if (!favourite_) favourite_ = indexes_at_least(scores_, extremes(scores_).highest).front();
  return *favourite_;
}

std::vector<int> Candidates::with_odds_of_at_least(double p) const {
  return indexes_at_least(scores_, static_cast<float>(best_relative_score() + std::log(p * sums().weights)));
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
  const double surely_enough = std::max(0.99 * (1 - share) / size(), 1e-30);
  // Far fewer usually do, so those are tried first.
  std::vector<int> indexes = with_odds_of_at_least(std::max(surely_enough, (1 - share) / kUsualHead));
  double covered = 0;
  for (const int index : indexes) covered += p(index);
  if (covered < share + 1e-6) indexes = with_odds_of_at_least(surely_enough);
  if (indexes.empty()) indexes = {favourite()};
  rank(scores_, indexes);
  return indexes;
}

void Candidates::set_score(int index, double score) {
  scores_[index] = static_cast<float>(std::clamp<double>(score - offset_, -kScoreLimit, kScoreLimit));
  if (favourite_ && scores_[index] >= scores_[*favourite_]) favourite_.reset();
  sums_.reset();
}

void Candidates::replace_scores(std::vector<float> scores) {
  scores_ = std::move(scores);
  offset_ = 0;
  favourite_.reset();
  sums_.reset();
}

void Candidates::divide_scores(double divisor) {
  // With the best score taken out first, a tiny divisor neither overflows nor blurs the best few.
  const float best = best_relative_score();
  const auto factor = static_cast<float>(std::min<double>(1 / divisor, kScoreLimit));
  for (float& score : scores_) score = std::max((score - best) * factor, -kScoreLimit);
  offset_ = (offset_ + best) * factor;
  favourite_.reset();
  sums_.reset();
}

void Candidates::keep(std::vector<int> indexes) {
  if (std::ssize(indexes) == size()) return;
  if (indexes.empty()) indexes = {favourite()};
  if (!std::ranges::is_sorted(indexes)) hwy::VQSort(indexes.data(), indexes.size(), hwy::SortAscending());
  std::vector<float> scores(indexes.size());
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    scores[i] = scores_[indexes[i]];
    indexes[i] = id(indexes[i]);
  }
  scores_ = std::move(scores);
  ids_ = std::move(indexes);
  favourite_.reset();
  sums_.reset();
}

void Candidates::remove(std::span<const int> indexes) {
  std::vector<char> removed(scores_.size());
  for (const int index : indexes) removed[index] = 1;
  std::vector<int> rest;
  rest.reserve(scores_.size());
  for (int index = 0; index < size(); ++index) {
    if (removed[index] == 0) rest.push_back(index);
  }
  if (rest.empty()) throw EveryTokenBanned();
  keep(std::move(rest));
}

}  // namespace seeit
