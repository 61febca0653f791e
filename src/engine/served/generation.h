#pragma once

#include <deque>
#include <memory>
#include <variant>

#include "engine/served/adapter.h"
#include "engine/served/traffic.h"

namespace seeit {

// One answer on a served engine. A server cannot pause, so its tokens wait here and are let through at the
// answer's pace. Stopping closes the connection.
class ServedGeneration : public Control, public std::enable_shared_from_this<ServedGeneration> {
 public:
  ServedGeneration(const Adapter& adapter, std::shared_ptr<Traffic> traffic, Request request,
                   Listener listener);

  void start();
  void stop() override;
  void set_pace(Pace pace) override;
  void step() override;

 private:
  struct Written {
    Token token;
    Timing timing;
  };
  using Item = std::variant<Prefill, Written, Ending>;

  void fetch();
  void deliver();
  bool wanted() const { return !stopping_ && !traffic_->closing; }
  // Waits until a background answer may run. Gives the number of watched trips that there have been.
  int wait_for_turn();
  void pass_on(Item item);
  // Waits until the next item may be shown. Gives nothing once the answer is stopped.
  std::optional<Item> next_due();

  const Adapter& adapter_;
  const std::shared_ptr<Traffic> traffic_;
  const Request request_;
  Listener listener_;
  std::deque<Item> waiting_ GUARDED_BY(traffic_->mutex);
  Pace pace_ GUARDED_BY(traffic_->mutex);
  int steps_ GUARDED_BY(traffic_->mutex) = 0;
  Clock::time_point last_token_at_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace seeit
