#include "wall/desk.h"

#include "conversation/answer_json.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kSaveEvery{500};
constexpr std::size_t kTitleBytes = 80;
// A written token keeps a hidden state of some kilobytes, as much as a thousand tokens of a prompt take.
constexpr std::size_t kPromptTokensPerWritten = 1000;
constexpr std::size_t kTokensBeforeUnloading = 100'000;
constexpr std::size_t kMaxTokensHeld = 200'000;

std::string title_from(std::string_view text) {
  text = trim(text);
  const std::string_view title = whole_characters(text.substr(0, text.find('\n')), kTitleBytes);
  return text.empty() ? "Untitled" : fmt::format("{}{}", trim(title), title.size() < text.size() ? "…" : "");
}

void unload(Answer& answer) {
  answer.stored = {answer.prompt_length(), answer.length()};
  answer.setup.reset();
  answer.prompt_ids = answer.negative_prompt_ids = TokenIds();
  answer.prompt_ids.shrink_to_fit();
  answer.history_bytes = std::vector<std::size_t>();
  answer.tokens.clear();
}

}  // namespace

Answer& Desk::whole(AnswerId id) {
  Answer& answer = conversation.at(id);
  if (answer.stored) answer = library.reader(conversation.id)(answer);
  return answer;
}

Answer& Desk::add(Answer answer) {
  if (conversation.title.empty()) conversation.title = title_from(answer.question.text);
  answer.id = ++last_answer_;
  return conversation.answers[last_answer_] = std::move(answer);
}

Note& Desk::add(Note note) {
  if (conversation.title.empty()) conversation.title = title_from(note.text);
  note.id = ++last_note_;
  return conversation.notes[last_note_] = std::move(note);
}

void Desk::save() {
  const std::optional<ConversationId> id = conversation.id;
  const std::optional<std::string> problem = std::exchange(problem_, recorder.save(conversation));
  saved_at_ = std::chrono::steady_clock::now();
  if (id != conversation.id || problem != problem_) publish_storage();
}

void Desk::save_now_and_then() {
  if (!problem_ && std::chrono::steady_clock::now() - saved_at_ > kSaveEvery) save();
}

void Desk::publish_storage() {
  events.publish("storage", {{"conversation", or_null(conversation.id)},
                             {"title", conversation.title},
                             {"problem", or_null(problem_)}});
}

void Desk::replace(Conversation next, Claims::Claim claim) {
  conversation = std::move(next);
  recorder.turn_to(std::move(claim));
  problem_.reset();
  ++turn_;
  on_replaced();
  last_answer_ = std::max(last_answer_, conversation.newest().value_or(0));
  if (!conversation.notes.empty()) last_note_ = std::max(last_note_, conversation.notes.rbegin()->first);
  publish_afresh();
}

void Desk::publish_afresh() {
  events.clear(conversation.id ? conversation_outline(conversation) : "");
}

void Desk::make_room(bool idle) {
  if (conversation.answers.size() >= Conversation::kMaxAnswers)
    throw Error("A conversation holds at most {} answers. Start a new one.", Conversation::kMaxAnswers);
  std::size_t held = 0;
  for (const auto& [id, answer] : conversation.answers) {
    if (answer.stored) continue;
    held += answer.tokens.size() - (answer.fork ? answer.fork->position : 0);
    held += answer.prompt_ids.size() / kPromptTokensPerWritten;
  }
  if (held >= kTokensBeforeUnloading && idle && !recorder.has_changes()) {
    for (auto& [id, answer] : conversation.answers) unload(answer);
    publish_afresh();
  } else if (held >= kMaxTokensHeld) {
    throw Error("At most {} written tokens can wait in memory. Let every answer end and be saved.",
                kMaxTokensHeld);
  }
}

}  // namespace seeit
