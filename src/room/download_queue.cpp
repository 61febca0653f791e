#include "room/download_queue.h"

#include <algorithm>

namespace seeit {

void DownloadQueue::forget_the_old(Clock::time_point now) {
  std::erase_if(line_, [&](const Place& place) { return now - place.seen > kPatience; });
  std::erase_if(lately_sent_, [&](const auto& part) { return now - part.first > kPatience; });
}

int DownloadQueue::waiting(Clock::time_point now) {
  forget_the_old(now);
  return static_cast<int>(line_.size());
}

std::optional<DownloadQueue::Wait> DownloadQueue::ask(const std::string& viewer, std::uint64_t bytes,
                                                      bool is_last, Clock::time_point now) {
  forget_the_old(now);
  auto place = std::ranges::find(line_, viewer, &Place::viewer);
  if (place == line_.end()) place = line_.insert(place, {viewer});
  place->seen = now;
  const auto ahead = static_cast<int>(place - line_.begin());
  if (ahead < kAtOnce) {
    lately_sent_.emplace_back(now, bytes);
    place->sent += bytes;
    finished_ += is_last ? 1 : 0;
    // Nobody keeps a turn for more than one model's worth.
    if (is_last || place->sent >= model_bytes_) line_.erase(place);
    return std::nullopt;
  }

  const std::chrono::duration<double> span =
      lately_sent_.empty() ? Clock::duration() : now - lately_sent_.front().first;
  if (span < std::chrono::seconds(2)) return Wait{ahead};
  double sent = 0;
  for (const auto& part : lately_sent_) sent += static_cast<double>(part.second);
  double left = 0;
  for (auto earlier = line_.begin(); earlier <= place && earlier != line_.end(); ++earlier)
    left += static_cast<double>(model_bytes_ - earlier->sent);
  return Wait{ahead, static_cast<int>(std::min(left / sent * span.count(), 1e6))};
}

}  // namespace seeit
