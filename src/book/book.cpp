#include "book/book.h"

#include <algorithm>
#include <random>

#include "support/error.h"

namespace seeit {
namespace {

// Short enough to read off a projector and type back in.
constexpr std::uint32_t kRandomSeeds = 1'000'000;

bool is_chat(const Book& book, const Engine& engine) {
  return engine.info().chats && !book.question.raw;
}

// A raw prompt is already templated: its special tokens count, and it may bring its own start token.
TokenIds raw_prompt(std::string_view text, const Tokenizer& tokenizer) {
  TokenIds ids = tokenizer.encode(text);
  const TokenIds& start = tokenizer.rules().start_tokens;
  if (std::ranges::mismatch(start, ids).in1 != start.end())
    ids.insert(ids.begin(), start.begin(), start.end());
  return ids;
}

}  // namespace

std::uint32_t choose_seed(std::optional<std::int64_t> seed) {
  if (!seed || *seed == -1) return std::random_device()() % kRandomSeeds;
  if (!std::in_range<std::uint32_t>(*seed)) {
    throw Error("The seed must be from 0 to {}, or -1 for a random one, not {}.", UINT32_MAX, *seed);
  }
  return static_cast<std::uint32_t>(*seed);
}

TokenIds prompt_for(const Book& book, const Engine& engine) {
  const Question& question = book.question;
  if (question.text.empty()) throw Error("The question is empty. Give the model some text to start from.");
  if (!is_chat(book, engine)) {
    if (question.system) {
      throw Error("A system prompt needs a chat template, and {} has none. Put it in the text itself.",
                  question.raw ? "a raw prompt" : "this base model");
    }
    return raw_prompt(question.text, engine.tokenizer());
  }
  std::vector<Message> messages;
  if (question.system) messages.push_back({"system", *question.system});
  messages.insert(messages.end(), book.history.begin(), book.history.end());
  messages.push_back({"user", question.text});
  return engine.chat_prompt(messages, question.thinking).ids;
}

TokenIds negative_prompt_for(const Book& book, const Dials& dials, const Engine& engine) {
  if (!dials.guided()) return {};
  if (is_chat(book, engine)) {
    Book negative = book;
    negative.question.system = dials.cfg_negative_prompt;
    return prompt_for(negative, engine);
  }
  if (!dials.cfg_negative_prompt.empty()) return raw_prompt(dials.cfg_negative_prompt, engine.tokenizer());
  // As in transformers: with nothing to push away from, the second pass sees only the prompt's last token.
  const TokenIds prompt = prompt_for(book, engine);
  return prompt.empty() ? prompt : TokenIds{prompt.back()};
}

Answer begin_answer(const Book& book, const Dials& dials, std::optional<std::int64_t> seed,
                    const Engine& engine) {
  return {.question = book.question,
          .history = book.history,
          .dials = dials,
          .seed = choose_seed(seed),
          .prompt_ids = prompt_for(book, engine),
          .negative_prompt_ids = negative_prompt_for(book, dials, engine)};
}

Request request_for(const Answer& answer) {
  return {.prompt = answer.prompt_ids,
          .negative_prompt = answer.negative_prompt_ids,
          .dials = answer.dials,
          .seed = answer.seed,
          .written = answer.written_ids(answer.tokens.size())};
}

}  // namespace seeit
