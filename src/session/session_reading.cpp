// Copies out what the open conversation holds, so that slow work on it needs no lock.
#include "book/asking.h"
#include "session/session.h"

namespace seeit {
namespace {

std::map<int, Stretch> stretches_of(const Answer& answer, const Conversation& conversation) {
  std::map<int, Stretch> stretches;
  for (const Answer* writer = &answer;; writer = &conversation.at(writer->fork->answer)) {
    const int begin = writer->fork ? writer->fork->position : 0;
    if (stretches.empty() || begin < stretches.begin()->first) stretches[begin] = {writer->id, writer->dials};
    if (begin == 0) return stretches;
  }
}

}  // namespace

std::optional<ConversationId> Session::id() const {
  const Lock lock(mutex_);
  return open_->get().id;
}

Epoch Session::epoch() const {
  const Lock lock(mutex_);
  return epoch_;
}

Conversation Session::conversation() const {
  const Lock lock(mutex_);
  return open_->get();
}

std::optional<ChatSetup> Session::stored_setup() const {
  const Lock lock(mutex_);
  return open_->get().setup;
}

std::optional<AnswerId> Session::newest() const {
  const Lock lock(mutex_);
  return open_->get().newest();
}

std::optional<Answer> Session::shown() {
  const Lock lock(mutex_);
  const std::optional<AnswerId> id = open_->get().shown;
  return id ? std::optional(open_->whole(*id)) : std::nullopt;
}

Answer Session::answer(AnswerId id) {
  const Lock lock(mutex_);
  return open_->whole(id);
}

Sent Session::read_sent(AnswerId id) {
  const Answer& answer = open_->whole(id);
  return {answer, book_sent_to(answer, open_->get()), stretches_of(answer, open_->get()), epoch_};
}

Sent Session::sent(AnswerId id) {
  const Lock lock(mutex_);
  return read_sent(id);
}

Sent Session::sent_to_writer_of(AnswerId id, int position) {
  const Lock lock(mutex_);
  return read_sent(open_->get().writer_of(id, position));
}

ChatSoFar Session::chat_to(std::optional<AnswerId> last) {
  const Lock lock(mutex_);
  ChatSoFar chat{.notes = open_->get().notes_to(last), .epoch = epoch_};
  for (const Answer* earlier : open_->get().path_to(last)) {
    // Reading one in may shorten another again, so each question is taken at once.
    const Answer& answer = earlier->question_shortened ? open_->whole(earlier->id) : *earlier;
    chat.history.push_back({"user", answer.question.text});
    chat.history.push_back(answer.as_message());
    chat.finished = chat.finished && answer.ending;
  }
  return chat;
}

std::vector<Note> Session::notes_to(std::optional<AnswerId> last) const {
  const Lock lock(mutex_);
  return open_->get().notes_to(last);
}

ClientTrail Session::follow_client(const Answer& request, Epoch& epoch) {
  const Lock lock(mutex_);
  epoch = epoch_;
  return trail_of(request, *open_);
}

std::vector<SaidAnswer> Session::said_down_to(AnswerId last, std::size_t most) const {
  const Lock lock(mutex_);
  const Conversation& conversation = open_->get();
  std::map<std::optional<AnswerId>, std::vector<AnswerId>> by_parent;
  for (const auto& [id, answer] : conversation.answers) {
    if (!answer.aside) by_parent[answer.parent].push_back(id);
  }
  const std::vector<const Answer*> path = conversation.path_to(last);
  std::vector<SaidAnswer> said;
  for (const Answer* answer : std::span(path).last(std::min(most, path.size()))) {
    said.push_back({answer->id, answer->said(), std::move(by_parent[answer->parent])});
    std::erase(said.back().other_versions, answer->id);
  }
  return said;
}

std::optional<Pace> Session::pace_of(AnswerId id) const {
  const Lock lock(mutex_);
  const auto run = runs_.find(id);
  return run == runs_.end() ? std::nullopt : std::optional(run->second.writing.pace);
}

}  // namespace seeit
