#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "inspect/scoring.h"
#include "server/openai/request.h"

namespace seeit::openai {

// One answer on its way to a client. The wall adds to it on one thread, and the server takes from it on
// another.
class Choice {
 public:
  Choice(const Request& request, int index, std::string echo);

  // Puts the prompt's own tokens in front, in place of the echoed text.
  void add_prompt(const ScoredText& prompt, const Vocabulary& tokenizer);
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

  void say(const Token& token, const std::string& text, const Vocabulary& tokenizer);
  std::size_t settled() const;
  Json take_logprobs(std::size_t count);
  Json llama_item(const std::string& text, const Json& logprobs, bool last) const;
  Json item(Json delta, Json logprobs, bool last) const;

  bool chat_;
  Form form_;
  int index_;
  std::optional<int> logprobs_;
  std::vector<std::string> stops_;

  mutable std::mutex mutex_;
  std::string text_;
  std::string reasoning_;
  std::vector<Said> said_;
  std::optional<Ending> ending_;
  std::size_t answer_begin_;
  std::size_t characters_ = 0;
  std::size_t text_taken_ = 0;
  std::size_t said_taken_ = 0;
  int tokens_ = 0;
  bool opened_ = false;
  bool scores_prompt_ = false;
};

}  // namespace seeit::openai
