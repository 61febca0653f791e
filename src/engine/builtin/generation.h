#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>

#include "engine/ban_watch.h"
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
  // After this many returns with no token gained, a ban counts as one that cannot be avoided.
  static constexpr int kMostReturns = 300;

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
  // All that follows the answer's text, token by token.
  struct Watches {
    Transcript transcript;
    std::optional<FormatWatch> format;
    std::optional<LoopWatch> loops;
    std::optional<Loop> loop;

    void add(Token& token);
  };
  // A token is held back while it may be the start of a banned text, so that no one sees it go again.
  struct Held {
    Token token;
    std::vector<Prediction> predictions;  // Each lane's, to pick from again.
  };
  struct Reason {
    Stop stop;
    std::string detail;
  };

  void take_up_earlier_tokens();
  void hook_into_the_model();
  void mark_checkpoints(Lane& lane) const;
  std::optional<Token> pick();
  std::optional<Reason> reason_to_end(TokenId last);
  void go_back(std::size_t position, const std::string& ban);
  void hand_on(std::size_t count);
  void record_time(std::size_t count);
  void end(Stop stop, std::string detail = {});
  std::size_t handed_on() const { return request_.written.size() - held_.size(); }

  const Engine& engine_;
  Request request_;  // Its `written`, `state` and `timing` move on with each token.
  Listener listener_;
  std::shared_ptr<const Breakers> breakers_;
  std::function<void()> wake_worker_;
  const CallStyle* call_style_ = call_style_for(request_.tools, engine_);
  std::unique_ptr<Watches> watches_;
  // The next five are used only under bans.
  std::optional<BanWatch> bans_;
  std::unique_ptr<Watches> before_held_;
  std::vector<Struck> struck_;  // At the position that is to be picked.
  std::size_t furthest_ = 0;
  int returns_ = 0;
  std::deque<Held> held_;
  Pacer pacer_;
  std::size_t new_tokens_ = 0;
  std::optional<double> first_pick_ms_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace seeit
