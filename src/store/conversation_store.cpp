#include "store/conversation_store.h"

#include <SQLiteCpp/Transaction.h>

#include "conversation/record.h"
#include "sampling/dials_json.h"
#include "store/changes.h"
#include "store/database.h"
#include "store/packing.h"
#include "store/query.h"
#include "support/environment.h"

namespace seeit {
namespace {

Error no_conversation(ConversationId id) {
  return {Error::Kind::kNotFound, fmt::format("There is no conversation {}.", id)};
}

// The tokens may be more than the outline knows of, if their answer is being written meanwhile.
Answer read_rest(const SQLite::Database& database, ConversationId id, Answer answer) {
  const int length = answer.length();
  auto prompt =
      query(database, "SELECT record FROM prompts WHERE conversation = ? AND answer = ?", id, answer.id);
  if (!prompt.executeStep()) throw no_conversation(id);
  read_sent(unpack(prompt.getColumn(0).getString()), answer);
  auto tokens =
      query(database, "SELECT record FROM tokens WHERE conversation = ? AND answer = ? ORDER BY position", id,
            answer.id);
  while (tokens.executeStep()) read_tokens(unpack(tokens.getColumn(0).getString()), answer);
  if (std::ssize(answer.tokens) < length) throw Error("The stored answer {} is damaged.", answer.id);
  answer.tokens.resize(length);
  answer.stored.reset();
  if (std::exchange(answer.question_shortened, false)) {
    auto row =
        query(database, "SELECT outline FROM answers WHERE conversation = ? AND id = ?", id, answer.id);
    if (row.executeStep()) answer.question.text = field<std::string>(json_in(row, 0), "question");
  }
  return answer;
}

}  // namespace

fs::path database_path() {
  return data_folder() / "seeit.db";
}

ConversationStore::ConversationStore(fs::path database)
    : database_(std::move(database)), claims_(fs::path(database_).replace_extension("lock")) {}

Claims::Claim ConversationStore::claim(ConversationId id) const {
  if (id < 1) throw no_conversation(id);
  with_database(database_, [](const SQLite::Database&) {});  // The lock's folder comes with it.
  return claims_.claim(id);
}

std::optional<std::string> ConversationStore::warning() const {
  try {
    with_database(database_, [](const SQLite::Database&) {});
    if (claims_.is_first()) return std::nullopt;
    return fmt::format(
        "Another See It Think is using {}. Both can save, but a conversation can be open in only one.",
        database_.parent_path().string());
  } catch (const Error& failure) {
    return fmt::format("Nothing can be saved. {}", failure.what());
  }
}

std::vector<ListedConversation> ConversationStore::list(const std::string& search,
                                                        const NameOfFile& name_of_file) const {
  return with_database(database_, [&](const SQLite::Database& database) {
    std::vector<ListedConversation> list;
    auto rows =
        query(database,
              "SELECT id, title, changed_ms, (SELECT count(*) FROM answers WHERE conversation = c.id),"
              " (SELECT count(*) FROM findings WHERE conversation = c.id)"
              " FROM conversations c ORDER BY changed_ms DESC, id DESC");
    const Search looking(search, name_of_file);
    while (rows.executeStep()) {
      ListedConversation row{rows.getColumn(0).getInt(), rows.getColumn(1).getString(),
                             rows.getColumn(2).getInt64(), rows.getColumn(3).getInt(),
                             rows.getColumn(4).getInt()};
      row.match = looking.best_match(database, row.id);
      if (row.match || looking.is_in(row.title)) list.push_back(std::move(row));
    }
    return list;
  });
}

Conversation ConversationStore::outline(ConversationId id) const {
  return with_database(database_, [&](SQLite::Database& database) {
    const SQLite::Transaction one_moment(database);
    auto head = query(database, "SELECT title, shown, setup FROM conversations WHERE id = ?", id);
    if (!head.executeStep()) throw no_conversation(id);
    Conversation conversation{.id = id, .title = head.getColumn(0).getString()};
    auto answers = query(database, "SELECT id, dials, outline FROM answers WHERE conversation = ?", id);
    while (answers.executeStep()) {
      Answer& answer = conversation.answers[answers.getColumn(0).getInt()] =
          read_outline(json_in(answers, 2));
      answer.dials = read_dials(json_in(answers, 1));
    }
    auto notes = query(database, "SELECT id, record FROM notes WHERE conversation = ?", id);
    while (notes.executeStep())
      conversation.notes[notes.getColumn(0).getInt()] = read_note(json_in(notes, 1));
    conversation.shown =
        head.isColumnNull(1) ? conversation.onward_from({}) : std::optional(head.getColumn(1).getInt());
    if (!head.isColumnNull(2)) conversation.setup = read_setup_record(json_in(head, 2));
    return conversation;
  });
}

Answer ConversationStore::answer(ConversationId id, AnswerId answer) const {
  return with_database(database_, [&](const SQLite::Database& database) {
    auto row =
        query(database, "SELECT dials, outline FROM answers WHERE conversation = ? AND id = ?", id, answer);
    if (!row.executeStep())
      throw Error(Error::Kind::kNotFound, fmt::format("Conversation {} has no answer {}.", id, answer));
    Answer outline = read_outline(json_in(row, 1));
    outline.dials = read_dials(json_in(row, 0));
    return read_rest(database, id, std::move(outline));
  });
}

WholeAnswer ConversationStore::reader(std::optional<ConversationId> id) const {
  return
      [path = database_, id, database = std::shared_ptr<SQLite::Database>()](const Answer& answer) mutable {
        if (!answer.stored || !id) return answer;
        try {
          if (!database) database = std::make_shared<SQLite::Database>(open_database(path));
          return read_rest(*database, *id, answer);
        } catch (const SQLite::Exception& failure) {
          throw database_error(path, failure);
        }
      };
}

ConversationId ConversationStore::add(const Conversation& conversation) const {
  return with_database(database_, [&](SQLite::Database& database) {
    return write_changes(database, conversation, Changes::all_of(conversation), [](ConversationId) {});
  });
}

void ConversationStore::rename(ConversationId id, const std::string& title) const {
  require_title(title);
  with_database(database_, [&](const SQLite::Database& database) {
    if (query(database, "UPDATE conversations SET title = ? WHERE id = ?", title, id).exec() == 0)
      throw no_conversation(id);
  });
}

void ConversationStore::remove(ConversationId id) const {
  const Claims::Claim mine = claim(id);
  with_database(database_, [&](SQLite::Database& database) {
    if (query(database, "DELETE FROM conversations WHERE id = ?", id).exec() == 0) throw no_conversation(id);
    database.exec("PRAGMA wal_checkpoint(TRUNCATE)");  // Or its text would linger in the log.
  });
}

}  // namespace seeit
