#include "session/open_conversation.h"

#include <algorithm>
#include <ranges>

#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kTitleBytes = 80;
// A written token keeps some kilobytes from which its scores can be had again at once.
constexpr std::size_t kTokensInMemory = 100'000;
constexpr std::size_t kPromptBytesInMemory = std::size_t{16} << 20;
constexpr std::size_t kAlwaysInMemory = 4;  // A caller may be looking at a few answers at once.
constexpr std::size_t kRawPromptBytesKept = 500;

std::string title_from(std::string_view text) {
  text = trim(text);
  const std::string_view title = whole_characters(text.substr(0, text.find('\n')), kTitleBytes);
  return text.empty() ? "Untitled" : fmt::format("{}{}", trim(title), title.size() < text.size() ? "…" : "");
}

std::size_t prompt_bytes(const Answer& answer) {
  std::size_t bytes = answer.question.text.size() + answer.question.system.value_or("").size() +
                      sizeof(TokenId) * (answer.prompt_ids.size() + answer.negative_prompt_ids.size());
  for (const Insert& insert : answer.setup->inserts) bytes += sizeof(Insert) + insert.text.size();
  for (const PartSetup& part : answer.setup->parts) bytes += sizeof(PartSetup) + part.text.size();
  return bytes;
}

void unload(Answer& answer) {
  answer.stored = {answer.prompt_length(), answer.length()};
  answer.setup.reset();
  answer.question.system.reset();
  answer.prompt_ids = TokenIds();
  answer.negative_prompt_ids = TokenIds();
  answer.history_bytes = std::vector<std::size_t>();
  answer.tokens = std::vector<std::shared_ptr<const Token>>();
}

// A client's raw prompt holds its whole chat, so an outline that kept it would grow with each request.
void shorten_raw_prompt(Answer& answer) {
  std::string& text = answer.question.text;
  if (!answer.is_from_client() || !answer.question.raw || text.size() <= kRawPromptBytesKept) return;
  std::string end = "…" + text.substr(whole_characters(text, text.size() - kRawPromptBytesKept).size());
  text.swap(end);
  answer.question_shortened = true;
}

// The answers that come before a question of the user's, and whose text is therefore in a later book.
std::set<AnswerId> followed_up(const Conversation& conversation) {
  std::set<AnswerId> ids;
  for (const auto& [id, answer] : std::ranges::reverse_view(conversation.answers)) {
    if (answer.parent && (!answer.is_from_client() || ids.contains(id))) ids.insert(*answer.parent);
  }
  return ids;
}

}  // namespace

OpenConversation::OpenConversation(const ConversationStore& store, Conversation conversation,
                                   Claims::Claim claim)
    : store_(store), conversation_(std::move(conversation)), claim_(std::move(claim)) {
  const std::set<AnswerId> needed = followed_up(conversation_);
  for (auto& [id, answer] : conversation_.answers) {
    if (!needed.contains(id)) shorten_raw_prompt(answer);
  }
}

const Answer& OpenConversation::whole(AnswerId id) {
  Answer& answer = conversation_.at(id);
  const bool was_stored = answer.stored.has_value();
  if (was_stored) answer = store_.reader(conversation_.id)(answer);
  touch(id);
  if (was_stored) unload_past_budget();
  return answer;
}

Answer& OpenConversation::edit(AnswerId id) {
  waiting_.answers.try_emplace(id, whole(id).length());
  return conversation_.at(id);
}

const Answer& OpenConversation::add(Answer answer) {
  if (conversation_.title.empty()) conversation_.title = title_from(answer.question.text);
  const AnswerId id = answer.id;
  waiting_.added.insert(id);
  waiting_.answers[id] = 0;
  const Answer& added = conversation_.answers[id] = std::move(answer);
  touch(id);
  unload_past_budget();
  return added;
}

void OpenConversation::put(const Note& note) {
  if (conversation_.title.empty()) conversation_.title = title_from(note.text);
  conversation_.notes[note.id] = note;
  waiting_.notes.insert(note.id);
}

void OpenConversation::erase_note(NoteId id) {
  conversation_.notes.erase(id);
  waiting_.notes.insert(id);
}

void OpenConversation::set_shown(AnswerId id) {
  conversation_.shown = id;
  waiting_.view = true;
}

void OpenConversation::set_setup(ChatSetup setup) {
  conversation_.setup = std::move(setup);
  waiting_.view = true;
}

bool OpenConversation::has_unsaved_text() const {
  return std::ranges::any_of(std::array{&waiting_, &saving_}, [](const Changes* changes) {
    return !changes->answers.empty() || !changes->notes.empty();
  });
}

std::optional<OpenConversation::Unsaved> OpenConversation::begin_saving() {
  if (is_saved()) return std::nullopt;
  saving_ = std::exchange(waiting_, {});
  Conversation part{.id = conversation_.id, .title = conversation_.title, .shown = conversation_.shown};
  if (saving_.view) part.setup = conversation_.setup;
  for (const auto& [id, position] : saving_.answers) part.answers[id] = conversation_.at(id);
  for (const NoteId id : saving_.notes) {
    if (const auto note = conversation_.notes.find(id); note != conversation_.notes.end())
      part.notes.insert(*note);
  }
  return Unsaved{std::move(part), saving_};
}

void OpenConversation::finish_saving(const WriteResult& result) {
  if (const auto* written = std::get_if<Written>(&result)) {
    conversation_.id = written->id;
    if (written->claim) claim_ = written->claim;
  } else {
    waiting_.add(saving_);
  }
  saving_ = {};
}

void OpenConversation::touch(AnswerId id) {
  if (!in_memory_.empty() && in_memory_.back() == id) return;
  std::erase(in_memory_, id);
  in_memory_.push_back(id);
}

// Only an answer that has ended and is saved can go, since it must be possible to read it in again.
void OpenConversation::unload_past_budget() {
  std::size_t tokens = 0;
  std::size_t bytes = 0;
  std::optional<std::set<AnswerId>> needed;
  for (std::size_t place = in_memory_.size(), newer = 0; place-- > 0; ++newer) {
    Answer& answer = conversation_.at(in_memory_[place]);
    tokens += answer.tokens.size() - (answer.fork ? answer.fork->position : 0);
    bytes += prompt_bytes(answer);
    if (newer < kAlwaysInMemory || (tokens <= kTokensInMemory && bytes <= kPromptBytesInMemory)) continue;
    if (!answer.ending || waiting_.answers.contains(answer.id) || saving_.answers.contains(answer.id))
      continue;
    unload(answer);
    if (!needed && answer.question.raw) needed = followed_up(conversation_);
    if (needed && !needed->contains(answer.id)) shorten_raw_prompt(answer);
    in_memory_.erase(in_memory_.begin() + static_cast<std::ptrdiff_t>(place));
  }
}

}  // namespace seeit
