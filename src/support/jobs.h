#pragma once

#include <list>
#include <string>

#include "support/job.h"

namespace seeit {

// Starts jobs, and knows those that are under way. Any thread may call it.
class Jobs {
 public:
  // The limit is for each kind, so that a script's many requests leave room for the wall's.
  static constexpr int kMostOfAKind = 16;

  struct Listed {
    int id = 0;
    std::string kind;
    std::optional<double> progress;
  };

  explicit Jobs(MainLoop* loop) : loop_(loop) {}
  ~Jobs() { close(); }

  // Throws if there are too many of this kind.
  std::shared_ptr<Job::Handle> start(std::string_view kind, Job::Work work, Job::OnEnd on_end);
  // The same, but the work begins only when the earlier jobs of its kind have ended.
  void queue(std::string_view kind, Job::Work work, Job::OnEnd on_end);

  std::vector<Listed> list() const;
  // Both return at once, and do nothing to a job that has ended.
  void stop(int id);
  void stop_all(std::string_view kind);
  // Stops every job, returns once all have ended, and refuses new ones.
  void close();

 private:
  struct Entry {
    int id = 0;
    std::string kind;
    bool ended = false;
    std::optional<Job> job;
  };

  std::shared_ptr<Job::Handle> add(std::string_view kind, Job::Work work, Job::OnEnd on_end) REQUIRES(mutex_);
  bool is_first_of_its_kind(int id, std::string_view kind) const;
  void note_end(int id, std::string_view kind);

  MainLoop* loop_;
  mutable Mutex mutex_;
  std::list<Entry> entries_ GUARDED_BY(mutex_);
  int last_id_ GUARDED_BY(mutex_) = 0;
  bool closed_ GUARDED_BY(mutex_) = false;
};

}  // namespace seeit
