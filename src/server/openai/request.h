#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/book.h"
#include "engine/engine.h"
#include "support/json.h"

namespace seeit::openai {

// A request to /v1/chat/completions or /v1/completions, in our terms.
struct Request {
  bool chat = true;
  std::vector<Book> books;  // One for a chat, and one for each prompt.
  int choices = 1;          // For each book.
  Dials dials;
  std::optional<std::int64_t> seed;
  bool stream = false;
  bool stream_usage = false;
  bool echo = false;
  std::optional<int> logprobs;  // How many guesses go with each token's own.
  std::vector<IdleFields> no_effect;
};

Request read_request(const Json& body, bool chat, const Engine& engine);

}  // namespace seeit::openai
