#include "conversation/activity.h"

#include <algorithm>
#include <chrono>

namespace seeit {
namespace {

constexpr std::size_t kMostKept = 2000;

}  // namespace

std::int64_t now_ms() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

void Activity::mark(int job, std::string_view kind) {
  const Lock lock(mutex_);
  const auto last = std::ranges::find(stretches_, job, &Stretch::job);
  if (last != stretches_.end() && !last->end_ms) {
    if (last->kind == kind) return;
    last->end_ms = now_ms();
  }
  if (!kind.empty()) stretches_.push_front({job, std::string(kind), now_ms()});
  if (stretches_.size() > kMostKept) stretches_.pop_back();
}

void Activity::end_all() {
  const Lock lock(mutex_);
  for (Stretch& stretch : stretches_) stretch.end_ms = stretch.end_ms.value_or(now_ms());
}

std::vector<Activity::Stretch> Activity::since(std::int64_t time_ms) const {
  const Lock lock(mutex_);
  std::vector<Stretch> recent;
  for (const Stretch& stretch : stretches_) {
    if (stretch.end_ms.value_or(time_ms) >= time_ms) recent.push_back(stretch);
  }
  return recent;
}

}  // namespace seeit
