#include "inspect/sample_counts.h"

#include <algorithm>
#include <ranges>

namespace seeit {
namespace {

constexpr std::size_t kLeastChosenRows = 5;
// An outcome that is expected this often is missed in under 1% of tallies, so luck hardly decides its row.
constexpr double kSureCount = 5;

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

// A longer sample's odds are known only once it is drawn, so a row goes to those that were sure to be.
std::size_t SampleCounts::rows_among(std::span<const SampleGroup> by_odds) const {
  double never_drawn = 1;
  for (const SampleGroup& group : by_odds) never_drawn -= group.p;
  // Where the few outcomes that came up are all but the whole story, each of them gets a row.
  if (by_odds.size() <= kMostRows && never_drawn * total_ < 1) return by_odds.size();
  const auto is_sure = [&](const SampleGroup& group) { return group.p * total_ >= kSureCount; };
  return std::min<std::size_t>(kMostRows, std::ranges::count_if(by_odds, is_sure));
}

SampleRows SampleCounts::rows() const {
  std::vector<SampleGroup> by_odds;
  by_odds.reserve(groups_.size());
  for (const auto& [ids, group] : groups_) by_odds.push_back(group);
  std::ranges::stable_sort(by_odds, std::greater{}, &SampleGroup::p);

  SampleRows result{.rest_count = total_};
  const std::size_t sure = chosen_.empty() ? rows_among(by_odds) : 0;
  for (SampleGroup& group : by_odds) {
    if (result.rows.size() < sure || std::ranges::count(chosen_, group.ids) > 0) {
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
