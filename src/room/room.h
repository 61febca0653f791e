#pragma once

#include <atomic>
#include <memory>

#include "room/broadcast.h"
#include "room/questions.h"
#include "room/vote.h"
#include "store/stored_key.h"

namespace seeit {

// The people who watch the wall on their phones. Any thread may call it. Its lock is taken after the
// session's.
class Room : public SessionWatcher {
 public:
  // Each viewer's stream holds one, and ends once the link has been revoked.
  struct Admission {
    std::string key;
    std::atomic<bool> revoked = false;
  };

  // `on_news` wakes the viewers' streams. Unless the room is `shared`, nobody is let in.
  Room(EventLog& wall, const std::filesystem::path& database, bool shared, std::function<void()> on_news);

  const EventLog& log() const { return log_; }
  bool is_shared() const { return key_.has_value(); }
  // Null unless the room is shared. It reads the database, since another copy may have revoked the link.
  std::shared_ptr<const Admission> admission();
  // Turns every viewer out, and makes a new key.
  void revoke();
  int viewers() const;

  // While the wall is blank, phones are sent nothing, and one that joins finds nothing.
  void set_blank(bool blank);

  void say(std::string words, bool markdown, const std::vector<AnswerId>& compared);

  // Tells the phones of the model that they may download, or with null that there is none any more.
  void announce_offer(const Json& offer);
  // The question on show, with its dials and seed. It is null if there is none.
  Json question_on_show() const;

  void open_vote(Fork place, std::vector<Guess> guesses);
  void cast_vote(const std::string& viewer, int number, int option);
  void reveal_vote();
  void close_vote();
  std::optional<VoteState> vote() const;
  std::optional<Ballot> ballot_of(const std::string& viewer) const;

  void add_question(const std::string& viewer, const std::string& text);
  // With no id, all of them.
  void dismiss_question(std::optional<int> id);
  std::vector<Questions::Waiting> questions() const;

  void on_look(AnswerId id, const Reader& read) override;
  void on_progress(const Answer& answer) override;
  void on_replaced() override;

 private:
  void publish_vote() REQUIRES(mutex_);
  void end_vote() REQUIRES(mutex_);

  EventLog& wall_;
  EventLog log_;
  std::optional<StoredKey> key_;
  // It is apart from `mutex_`, so that the model's thread never waits for the disk.
  mutable Mutex admitting_;
  std::shared_ptr<Admission> admission_ GUARDED_BY(admitting_);
  mutable Mutex mutex_;
  Broadcast broadcast_ GUARDED_BY(mutex_){log_};
  Vote vote_ GUARDED_BY(mutex_);
  Questions questions_ GUARDED_BY(mutex_);
};

}  // namespace seeit
