#pragma once

#include "session/lesson_in_play.h"
#include "session/session.h"

namespace seeit {

struct MissingFile {
  std::string id;
  std::string name;
};

// The set-up as it applies to the loaded model and to the files that are there.
struct SetupState {
  std::uint64_t revision = 0;
  ChatSetup chosen;
  Dials dials;  // With this model's ids for the banned and biased words.
  std::string system;
  std::vector<MissingFile> missing_files;
  std::vector<std::string> notices;
  // What the next new chat starts with, if that differs from the open one. No stored chat holds it.
  std::optional<ChatSetup> next_chat;
  Edits edits;         // The chosen ones, unless they are for another model.
  Edits client_edits;  // What clients' requests get. No conversation holds these.
};

// Whatever is unset stays as it is.
struct SetupChange {
  bool reset = false;  // The other changes are made to the usual set-up.
  std::optional<Dials> dials;
  std::optional<std::string> preset;  // The imported file that has just these dials.
  std::optional<std::int64_t> seed;   // -1 stands for a new one each time.
  std::optional<std::string> system;
  bool usual_system = false;
  std::optional<bool> thinking;
  std::optional<bool> raw;
  std::optional<bool> reading;
  std::optional<Setup> book;
  std::optional<Edits> edits;
  std::optional<Edits> client_edits;
};

// Where the user is. In a browser the program ends at each reload, and must come back to this.
struct Bookmark {
  std::optional<ConversationId> conversation;
  ChatSetup setup;
  std::optional<LessonInPlay> lesson;
  std::optional<ConversationId> chat_before_lesson;
  std::optional<ChatSetup> before_lesson;
};

// Holds the set-up in use, so that every tab has the same one. Any thread may call it. Its lock is taken
// before the session's.
class SetupKeeper {
 public:
  SetupKeeper(Session& session, NameOfFile name_of_file);

  SetupState state() const;
  SetupState change(const SetupChange& change);
  // The same for the next chat, which leaves the open one as it is.
  SetupState prepare_next_chat(const SetupChange& change);
  // Puts the open conversation away, and starts an empty one with what was prepared for it.
  void start_new_chat();
  // A client's chat gets none of the user's prompts, characters or lore. True if a conversation was put away.
  bool make_way_for_client();
  // Stores the set-up with the conversation, for an answer that is asked with it.
  void keep_with_conversation();

  // Opens a stored conversation, and takes over its set-up.
  void open(ConversationId id);
  // The engine is null while no model is loaded.
  void use_model(std::shared_ptr<const Engine> engine, std::optional<std::string> usual_system);
  void look_for_files();

  // A lesson only borrows the wall: the presenter's own chat and set-up come back when it ends.
  // With `detour`, it is the lesson that was in play that comes back, at its step and with its conversation.
  void play_lesson(LessonPlace place, bool detour = false);
  // Gives the report that the lesson then has, which is another if a second request was quicker.
  ConversationId keep_lesson_report(ConversationId id);
  // `on_leaving` is called first if another conversation takes the place of the open one.
  void end_lesson(const std::function<void()>& on_leaving);

  Bookmark bookmark() const;
  void return_to(Bookmark bookmark);

 private:
  ChatSetup changed(ChatSetup setup, const SetupChange& change) const REQUIRES(mutex_);
  ChatSetup setup_after(const Answer& last) const REQUIRES(mutex_);
  std::string weights_in_use() const REQUIRES(mutex_);
  void put_lesson_away() REQUIRES(mutex_);
  bool reopen(std::optional<ConversationId> id, const std::function<void()>& on_leaving) REQUIRES(mutex_);
  void take(ChatSetup setup) REQUIRES(mutex_);
  std::string usual_system(const Setup& book) const REQUIRES(mutex_);

  Session& session_;
  NameOfFile name_of_file_;
  mutable Mutex mutex_;
  std::shared_ptr<const Engine> engine_ GUARDED_BY(mutex_);
  std::optional<std::string> models_system_ GUARDED_BY(mutex_);
  SetupState state_ GUARDED_BY(mutex_);
  std::optional<LessonInPlay> lesson_ GUARDED_BY(mutex_);
  std::optional<ChatSetup> before_lesson_ GUARDED_BY(mutex_);
  std::optional<ConversationId> chat_before_lesson_ GUARDED_BY(mutex_);
};

}  // namespace seeit
