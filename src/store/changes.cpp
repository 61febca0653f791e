#include "store/changes.h"

#include <SQLiteCpp/Transaction.h>

#include "conversation/activity.h"
#include "conversation/record.h"
#include "sampling/dials_json.h"
#include "store/packing.h"
#include "store/query.h"

namespace seeit {
namespace {

struct AnswerRows {
  AnswerId id = 0;
  std::string dials;
  std::string outline;
  std::string prompt;  // Empty if the prompt is stored already.
  int position = 0;
  std::string tokens;  // Empty if there are no new ones.
};

AnswerRows rows_for(const Answer& answer, bool added, int position) {
  const bool grew = position < std::ssize(answer.tokens);
  return {.id = answer.id,
          .dials = dump(changed_dials(answer.dials)),
          .outline = dump(outline_record(answer)),
          .prompt = added ? pack(sent_record(answer)) : "",
          .position = position,
          .tokens = grew ? pack(tokens_record(std::span(answer.tokens).subspan(position))) : ""};
}

// The blob is the statement's last value.
void exec_with_blob(SQLite::Statement statement, const std::string& blob) {
  if (blob.empty()) return;
  statement.bind(statement.getBindParameterCount(), blob.data(), static_cast<int>(blob.size()));
  statement.exec();
}

}  // namespace

Changes Changes::all_of(const Conversation& conversation) {
  Changes changes{.view = true};
  for (const auto& [id, answer] : conversation.answers) {
    changes.added.insert(id);
    changes.answers[id] = 0;
  }
  for (const auto& [id, note] : conversation.notes) changes.notes.insert(id);
  return changes;
}

void Changes::add(const Changes& more) {
  added.insert(more.added.begin(), more.added.end());
  notes.insert(more.notes.begin(), more.notes.end());
  for (const auto& [id, position] : more.answers) {
    int& first = answers.try_emplace(id, position).first->second;
    first = std::min(first, position);
  }
  view = view || more.view;
}

ConversationId write_changes(SQLite::Database& database, const Conversation& conversation,
                             const Changes& changes, const std::function<void(ConversationId)>& on_new) {
  // The slow part comes before the transaction, which keeps every other writer waiting.
  std::vector<AnswerRows> answers;
  answers.reserve(changes.answers.size());
  for (const auto& [id, position] : changes.answers)
    answers.push_back(rows_for(conversation.at(id), changes.added.contains(id), position));

  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  if (!conversation.id)
    query(database, "INSERT INTO conversations (title, changed_ms) VALUES (?, 0)", conversation.title).exec();
  const ConversationId id = conversation.id.value_or(static_cast<int>(database.getLastInsertRowid()));
  if (!conversation.id || !answers.empty() || !changes.notes.empty())
    query(database, "UPDATE conversations SET changed_ms = ? WHERE id = ?", now_ms(), id).exec();
  if (changes.view) {
    auto update = query(database, "UPDATE conversations SET shown = ?2, setup = ?3 WHERE id = ?1", id);
    if (conversation.shown) update.bind(2, *conversation.shown);
    if (conversation.setup) update.bind(3, dump(setup_record(*conversation.setup)));
    update.exec();
  }
  for (const AnswerRows& rows : answers) {
    query(database, "REPLACE INTO answers VALUES (?, ?, ?, ?)", id, rows.id, rows.dials, rows.outline).exec();
    exec_with_blob(query(database, "REPLACE INTO prompts VALUES (?, ?, ?)", id, rows.id), rows.prompt);
    exec_with_blob(query(database, "REPLACE INTO tokens VALUES (?, ?, ?, ?)", id, rows.id, rows.position),
                   rows.tokens);
  }
  for (const NoteId note : changes.notes) {
    if (const auto found = conversation.notes.find(note); found != conversation.notes.end()) {
      query(database, "REPLACE INTO notes VALUES (?, ?, ?)", id, note, dump(to_json(found->second))).exec();
    } else {
      query(database, "DELETE FROM notes WHERE conversation = ? AND id = ?", id, note).exec();
    }
  }
  if (!conversation.id) on_new(id);
  transaction.commit();
  return id;
}

}  // namespace seeit
