#include "inspect/sample_counts.h"

#include <algorithm>
#include <cmath>

namespace seeit {
namespace {

constexpr std::size_t kLeastChosenRows = 5;
constexpr double kMostChanceToMiss = 0.01;

void sort_by_count(std::vector<SampleGroup>& groups) {
  std::ranges::stable_sort(groups, std::greater{},
                           [](const SampleGroup& group) { return std::pair(group.count, group.p); });
}

}  // namespace

void SampleCounts::choose_rows(std::vector<SampleGroup> candidates, int samples) {
  std::ranges::stable_sort(candidates, std::greater{}, &SampleGroup::p);
  for (const SampleGroup& candidate : candidates) {
    if (chosen_.size() == kMostRows || candidate.p == 0) break;
    if (chosen_.size() >= kLeastChosenRows && candidate.p * samples < 1) break;
    if (groups_.emplace(candidate.ids, candidate).second) chosen_.push_back(candidate.ids);
  }
}

void SampleCounts::add(const TokenIds& ids, double p) {
  ++groups_.try_emplace(ids, SampleGroup{.ids = ids, .p = p}).first->second.count;
  ++total_;
}

int SampleCounts::distinct() const {
  return static_cast<int>(
      std::ranges::count_if(groups_, [](const auto& entry) { return entry.second.count > 0; }));
}

std::vector<SampleGroup> SampleCounts::drawn() const {
  std::vector<SampleGroup> drawn;
  for (const auto& [ids, group] : groups_) {
    if (group.count > 0) drawn.push_back(group);
  }
  std::ranges::stable_sort(drawn, std::greater{}, &SampleGroup::count);
  return drawn;
}

bool SampleCounts::deserves_a_row(const SampleGroup& group) const {
  if (!chosen_.empty()) return std::ranges::count(chosen_, group.ids) > 0;
  // A longer sample's odds are known only once it is drawn, so a row goes to those that were all but sure to
  // be.
  return std::pow(1 - group.p, total_) < kMostChanceToMiss;
}

SampleRows SampleCounts::rows_by_count() const {
  SampleRows result{.rows = drawn(), .rest_count = total_, .rest_p = std::nan("")};
  result.rows.resize(std::min(result.rows.size(), kMostRows));
  for (SampleGroup& row : result.rows) {
    result.rest_count -= row.count;
    row.p = result.rest_p;
  }
  return result;
}

SampleRows SampleCounts::rows() const {
  std::vector<SampleGroup> by_odds;
  by_odds.reserve(groups_.size());
  for (const auto& [ids, group] : groups_) by_odds.push_back(group);
  std::ranges::stable_sort(by_odds, std::greater{}, &SampleGroup::p);

  SampleRows result{.rest_count = total_};
  for (SampleGroup& group : by_odds) {
    if (result.rows.size() < kMostRows && deserves_a_row(group)) {
      result.rest_count -= group.count;
      result.rest_p = std::max(0.0, result.rest_p - group.p);
      result.rows.push_back(std::move(group));
    } else {
      result.rest_examples.push_back(std::move(group));
    }
  }
  sort_by_count(result.rows);
  sort_by_count(result.rest_examples);
  result.rest_examples.resize(std::min(result.rest_examples.size(), kMostRows));
  return result;
}

}  // namespace seeit
