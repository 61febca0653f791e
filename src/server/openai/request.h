#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/book.h"
#include "engine/engine.h"
#include "support/json.h"

namespace seeit::openai {

// /v1/chat/completions, /v1/completions, or llama-server's /completion.
enum class Form : std::uint8_t { kChat, kText, kLlama };

// A client's request, in our terms.
struct Request {
  Form form = Form::kChat;
  std::vector<Book> books;           // One for a chat, and one for each prompt.
  std::vector<TokenIds> prompt_ids;  // One list for each book. It is empty if the text is to be tokenized.
  bool writes = true;                // It is false if only the prompt is to be scored.
  int choices = 1;                   // For each book.
  Dials dials;
  std::optional<std::int64_t> seed;
  bool stream = false;
  bool stream_usage = false;
  bool echo = false;
  std::optional<int> logprobs;    // How many guesses go with each token's own.
  std::string_view call_trigger;  // With tools, a call begins with this text.
  ClientOrigin origin;
  Json passed_on = Json::object();  // Fields for the server, as the client sent them.

  bool scores_prompt() const { return echo && logprobs; }
  bool chat() const { return form == Form::kChat; }
};

// A field that would change the answer, and that the wall cannot honour.
struct UnsupportedField : Error {
  UnsupportedField(std::string name, std::string_view why)
      : Error("\"{}\" cannot be used: {}", name, why), field(std::move(name)) {}

  std::string field;
};

Request read_request(std::string_view text, Form form, const Engine& engine);

}  // namespace seeit::openai
