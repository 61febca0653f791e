#pragma once

#include <functional>

#include "engine/loop_watch.h"
#include "engine/served/served_format.h"
#include "engine/transcript.h"

namespace seeit {

// Gets one answer from a served engine, as fast as it comes, on the caller's thread.
class ServedWriter {
 public:
  struct Output {
    std::function<void(const Prefill&)> on_prefill;
    std::function<void(Token, const Timing&)> on_token;
    std::function<bool()> wanted;
  };

  ServedWriter(const Adapter& adapter, Request request, Output output);

  // Never throws: a failure is an ending too.
  Ending run();

 private:
  void write_forced();
  void write_on();
  void close_reasoning();
  News::Heard odds_of_next(TokenId id) const;
  void add(const News::Heard& heard, Token::PickedBy picked_by);
  void transcribe(Token& token);
  void note_counts(const News& news, bool first_trip);
  int room_left() const;
  bool is_held() const { return request_.dials.has_format() || call_style_ != nullptr; }

  const Adapter& adapter_;
  const HeardVocabulary& vocabulary_ = adapter_.vocabulary();
  Request request_;  // Its `timing` moves on with each token.
  Output output_;
  TokenIds tokens_;  // The prompt, and the answer so far.
  const CallStyle* call_style_ = request_.tools.list.empty() ? nullptr : adapter_.chat_template->call_style();
  Transcript transcript_;
  std::optional<ServedFormatWatch> format_;
  std::optional<LoopWatch> loop_watch_;
  std::optional<Loop> loop_;
  Clock::time_point last_token_at_;
  int decoded_ = 0;
  bool done_reasoning_ = false;
  std::optional<Stop> stop_;
  std::string detail_;
};

}  // namespace seeit
