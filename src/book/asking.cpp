#include "book/asking.h"

#include <algorithm>
#include <random>

#include "support/error.h"

namespace seeit {
namespace {

// A random seed is short enough to read off a projector and type back in.
constexpr std::uint32_t kRandomSeeds = 1'000'000;

}  // namespace

ModelText text_of(const Engine& engine) {
  return {engine.tokenizer(), engine.chat_template(), engine.info().abilities.goes_on};
}

Variant variant_of(const ModelInfo& info) {
  return {info.name, info.revision, info.precision, info.fingerprint, info.edits};
}

std::optional<std::string> usual_system_prompt(const Engine& engine) {
  const std::vector<Message> chat = {{"system", "You are a helpful assistant. Keep it short."},
                                     {"user", "Hello"}};
  if (!engine.info().chats) return std::nullopt;
  try {
    const bool as_it_is = engine.chat_template()->render({chat}, engine.tokenizer()).merged.empty();
    return as_it_is ? std::optional(chat[0].content) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::uint32_t choose_seed(std::optional<std::int64_t> seed) {
  if (!seed || *seed == -1) return std::random_device()() % kRandomSeeds;
  if (!std::in_range<std::uint32_t>(*seed)) {
    throw Error("The seed must be from 0 to {}, or -1 for a random one, not {}.", UINT32_MAX, *seed);
  }
  return static_cast<std::uint32_t>(*seed);
}

Answer begin_answer(Book book, std::span<const Note> notes, const Dials& wanted, const ModelInfo& info,
                    const TokenCounter& counter) {
  require_format(wanted, info);
  const Dials dials = usable_dials(wanted, info);
  if (book.question.text.empty() && !book.setup.play && !book.setup.from_client)
    throw Error("The question is empty. Give the model some text to start from.");
  // A larger context than the model's own is only for counting.
  const int context = std::min(book.setup.context.value_or(info.context), info.context);
  Fit fit = fit_book(std::move(book), notes, context, dials.max_tokens, counter);
  if (fit.problem) throw Error("{}", *fit.problem);

  for (Insert& insert : fit.book.setup.inserts) {
    if (insert.left_out) insert.text.clear();  // A whole lorebook would be stored again with each answer.
  }
  Answer answer{.question = fit.book.question,
                .prefill = fit.book.setup[PartKind::kPrefill].text,
                .dials = dials,
                .model = variant_of(info),
                .context = context,
                .window = fit.book.window,
                .by_base_model = !info.chats,
                .setup = std::make_shared<Setup>(fit.book.setup),
                .whiteboard = fit.book.whiteboard,
                .prompt_ids = std::move(fit.prompt.ids),
                .negative_prompt_ids = negative_prompt_for(fit.book, dials, counter.model())};
  for (std::size_t kept = answer.window.dropped_messages + 1; kept < fit.book.history.size(); kept += 2)
    answer.history_bytes.push_back(fit.book.history[kept].content.size());
  return answer;
}

Request request_for(const Answer& answer) {
  return {.prompt = answer.prompt_ids,
          .negative_prompt = answer.negative_prompt_ids,
          .dials = answer.dials,
          .seed = answer.seed,
          .context = answer.context,
          .leash = answer.leash,
          .tools = tools_in(*answer.setup),
          .prefill = answer.prefill,
          .written = answer.written_ids(answer.tokens.size()),
          .edits = answer.model.edits};
}

Book book_sent_to(const Answer& answer, const Conversation& conversation) {
  Book book{.question = answer.question,
            .setup = *answer.setup,
            .whiteboard = answer.whiteboard,
            .window = {.dropped_parts = answer.window.dropped_parts}};
  std::optional<AnswerId> id = answer.parent;
  for (auto bytes = answer.history_bytes.rbegin(); id && bytes != answer.history_bytes.rend(); ++bytes) {
    const Answer& earlier = conversation.at(*id);
    std::string& said = book.history.emplace_back(earlier.as_message()).content;
    said.resize(whole_characters(said, *bytes).size());
    book.history.push_back({"user", earlier.question.text});
    id = earlier.parent;
  }
  std::ranges::reverse(book.history);
  return book;
}

}  // namespace seeit
