#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "engine/builtin/job.h"
#include "engine/builtin/pacer.h"
#include "engine/loop_watch.h"
#include "engine/transcript.h"
#include "sampling/funnel.h"

namespace seeit {

// The generation loop for one answer: scores in, a token out, and round again. Read plain_loop.cpp first, and
// then advance().
class Generation : public ScheduledJob, public Control {
 public:
  Generation(const Engine& engine, Request request, Listener listener,
             std::shared_ptr<const Breakers> breakers, std::function<void()> wake_worker);

  Clock::time_point poll(Clock::time_point now) override;
  void advance() override;
  void report_prefill() override;
  void fail(const std::string& message) override;

  void stop() override;
  void set_pace(Pace pace) override;
  void step() override;

 private:
  Token describe(TokenId id, const FunnelInput& input, const Funnel& funnel) const;
  void hook_into_the_model();
  void mark_checkpoints(Lane& lane) const;
  void record_time(bool picked_by_hand);
  void transcribe(Token& token);
  void end_if_due(TokenId last);
  void end(Stop stop, std::string detail = {});

  const Engine& engine_;
  Request request_;  // Its `written`, `state` and `timing` move on with each token.
  Listener listener_;
  std::shared_ptr<const Breakers> breakers_;
  std::function<void()> wake_worker_;
  Transcript transcript_;
  std::optional<LoopWatch> loop_watch_;
  std::optional<Loop> loop_;
  Pacer pacer_;
  std::size_t new_tokens_ = 0;
  std::atomic<bool> stopping_ = false;
};

}  // namespace seeit
