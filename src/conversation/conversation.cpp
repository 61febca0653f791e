#include "conversation/conversation.h"

#include <algorithm>
#include <set>

#include "support/error.h"

namespace seeit {

const Answer& Conversation::at(AnswerId answer) const {
  const auto found = answers.find(answer);
  if (found == answers.end())
    throw Error(Error::Kind::kNotFound, fmt::format("There is no answer {}.", answer));
  return found->second;
}

Answer& Conversation::at(AnswerId answer) {
  return answers.at(std::as_const(*this).at(answer).id);
}

std::optional<AnswerId> Conversation::newest() const {
  return answers.empty() ? std::nullopt : std::optional(answers.rbegin()->first);
}

// An answer's id is higher than its parent's, so one walk in order of ids finds all that follow it.
std::optional<AnswerId> Conversation::onward_from(std::optional<AnswerId> answer) const {
  std::set<std::optional<AnswerId>> reached = {answer};
  for (const auto& [id, other] : answers) {
    if (!other.aside && reached.contains(other.parent)) reached.insert(id);
  }
  return *reached.rbegin();
}

AnswerId Conversation::end_of_export(std::optional<AnswerId> wanted) const {
  if (!wanted && answers.empty()) throw Error("This conversation has no answers yet.");
  return wanted ? *wanted : shown ? *shown : *newest();
}

std::vector<const Answer*> Conversation::path_to(std::optional<AnswerId> last) const {
  std::vector<const Answer*> path;
  for (; last; last = path.back()->parent) path.push_back(&at(*last));
  std::ranges::reverse(path);
  return path;
}

std::vector<Message> Conversation::history_to(std::optional<AnswerId> last) const {
  std::vector<Message> history;
  for (const Answer* earlier : path_to(last)) {
    history.push_back({"user", earlier->question.text});
    history.push_back(earlier->as_message());
  }
  return history;
}

std::vector<Note> Conversation::notes_to(std::optional<AnswerId> last) const {
  const std::vector<const Answer*> path = path_to(last);  // Ids rise along it.
  std::vector<Note> found;
  for (const auto& [number, note] : notes) {
    if (!note.source || std::ranges::binary_search(path, *note.source, {}, &Answer::id))
      found.push_back(note);
  }
  return found;
}

AnswerId Conversation::writer_of(AnswerId answer, int position) const {
  const Answer* writer = &at(answer);
  if (position < 0 || position >= writer->length())
    throw Error("Answer {} has {} tokens, so it has no position {}.", answer, writer->length(), position);
  while (writer->fork && position < writer->fork->position) writer = &at(writer->fork->answer);
  return writer->id;
}

void require_title(const std::string& title) {
  if (title.find_first_not_of(" \t\r\n") == std::string::npos || title.size() > Conversation::kMaxTitleBytes)
    throw Error("A conversation needs a title of 1 to {} bytes.", Conversation::kMaxTitleBytes);
}

}  // namespace seeit
