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
  void change(const std::function<void()>& act);
  // Waits until the next item may be shown. Gives nothing once the answer is stopped.
  std::optional<Item> next_due();

  const Adapter& adapter_;
  std::shared_ptr<Traffic> traffic_;  // Its mutex guards what follows.
  const Request request_;
  Listener listener_;
  std::deque<Item> waiting_;
  Pace pace_;
  int steps_ = 0;
  Clock::time_point last_token_at_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace seeit
