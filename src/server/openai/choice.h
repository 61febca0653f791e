#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inspect/scoring.h"
#include "server/openai/request.h"
#include "support/mutex.h"

namespace seeit::openai {

// One answer on its way to a client. The wall adds to it on one thread, and the server takes from it on
// another.
class Choice {
 public:
  Choice(const Request& request, int index, std::string echo);

  // Puts the prompt's own tokens in front, in place of the echoed text.
  void add_prompt(std::string_view text, const ScoredText& prompt, const Vocabulary& tokenizer);
  void add(const Token& token, const Vocabulary& tokenizer);
  void end(const Ending& ending);

  std::optional<Ending> ending() const;
  int tokens() const;
  // The next of what is new, as an item of a chunk's "choices", or null. Text that may be the start of a stop
  // string waits.
  Json take();
  // The last item, once it has ended and all has been taken.
  Json finish() const;
  // In place of those two, for a request that does not stream.
  Json whole();

 private:
  struct Said {
    Guess token;
    std::string bytes;
    std::vector<std::pair<Guess, std::string>> guesses;
    std::size_t begin = 0;  // In `text_`, as bytes and as characters.
    std::size_t offset = 0;
  };

  void say(const Token& token, const std::string& text, const Vocabulary& tokenizer) REQUIRES(mutex_);
  std::size_t settled() const REQUIRES(mutex_);
  Json take_calls() REQUIRES(mutex_);
  Json take_logprobs(std::size_t count) REQUIRES(mutex_);
  Json llama_item(const std::string& text, const Json& logprobs, bool last) const REQUIRES(mutex_);
  Json item(Json delta, Json logprobs, bool last) const REQUIRES(mutex_);

  bool chat_;
  Form form_;
  int index_;
  std::optional<int> logprobs_;
  std::vector<std::string> stops_;  // The start of a call is among them, since that is no content either.
  std::string_view call_trigger_;

  mutable Mutex mutex_;
  std::string text_ GUARDED_BY(mutex_);
  std::string reasoning_ GUARDED_BY(mutex_);
  std::vector<Said> said_ GUARDED_BY(mutex_);
  std::optional<Ending> ending_ GUARDED_BY(mutex_);
  std::size_t answer_begin_ GUARDED_BY(mutex_);
  std::size_t characters_ GUARDED_BY(mutex_) = 0;
  std::size_t text_taken_ GUARDED_BY(mutex_) = 0;
  std::size_t said_taken_ GUARDED_BY(mutex_) = 0;
  int tokens_ GUARDED_BY(mutex_) = 0;
  std::size_t calls_taken_ GUARDED_BY(mutex_) = 0;
  bool opened_ GUARDED_BY(mutex_) = false;
  bool scores_prompt_ GUARDED_BY(mutex_) = false;
};

}  // namespace seeit::openai
