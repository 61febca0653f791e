#include "support/jobs.h"

#include <algorithm>

namespace seeit {

std::shared_ptr<Job::Handle> Jobs::start(std::string_view kind, Job::Work work, Job::OnEnd on_end) {
  const Lock lock(mutex_);
  return add(kind, std::move(work), std::move(on_end));
}

void Jobs::queue(std::string_view kind, Job::Work work, Job::OnEnd on_end) {
  const Lock lock(mutex_);
  auto in_turn = [this, id = last_id_ + 1, kind = std::string(kind), work = std::move(work)]() -> Task<> {
    co_await Job::until([&] { return is_first_of_its_kind(id, kind); });
    co_await work();
  };
  add(kind, std::move(in_turn), std::move(on_end));
}

std::shared_ptr<Job::Handle> Jobs::add(std::string_view kind, Job::Work work, Job::OnEnd on_end) {
  // A job cannot join its own thread, so the next one to start clears it away.
  entries_.remove_if([](const Entry& entry) { return entry.job->has_ended(); });
  if (closed_) throw Error(Error::Kind::kBusy, "The program is closing.");
  const auto is_rival = [&](const Entry& entry) {
    return entry.kind == kind && !entry.ended && !entry.job->handle()->is_stopping();
  };
  if (std::ranges::count_if(entries_, is_rival) >= kMostOfAKind)
    throw Error(Error::Kind::kBusy,
                fmt::format("{} requests of this kind are under way. Try again in a moment.", kMostOfAKind));

  std::list<Entry> added(1);
  Entry& entry = added.front();
  entry.id = ++last_id_;
  entry.kind = kind;
  entry.job.emplace(loop_, std::move(work),
                    [this, &entry, on_end = std::move(on_end)](const std::exception_ptr& failure) {
                      on_end(failure);
                      note_end(entry.id, entry.kind);
                    });
  entries_.splice(entries_.end(), added);
  return entry.job->handle();
}

bool Jobs::is_first_of_its_kind(int id, std::string_view kind) const {
  const Lock lock(mutex_);
  return std::ranges::none_of(
      entries_, [&](const Entry& entry) { return entry.id < id && entry.kind == kind && !entry.ended; });
}

void Jobs::note_end(int id, std::string_view kind) {
  const Lock lock(mutex_);
  for (Entry& entry : entries_) {
    entry.ended = entry.ended || entry.id == id;
    if (entry.kind == kind && !entry.ended) entry.job->handle()->wake();
  }
}

std::vector<Jobs::Listed> Jobs::list() const {
  const Lock lock(mutex_);
  std::vector<Listed> listed;
  for (const Entry& entry : entries_) {
    if (!entry.ended) listed.push_back({entry.id, entry.kind, entry.job->progress()});
  }
  return listed;
}

void Jobs::stop(int id) {
  const Lock lock(mutex_);
  for (const Entry& entry : entries_) {
    if (entry.id == id) entry.job->handle()->stop();
  }
}

void Jobs::stop_all(std::string_view kind) {
  const Lock lock(mutex_);
  for (const Entry& entry : entries_) {
    if (entry.kind == kind) entry.job->handle()->stop();
  }
}

void Jobs::close() {
  std::list<Entry> leaving;  // They are destroyed without the lock, which a job takes as it ends.
  const Lock lock(mutex_);
  closed_ = true;
  for (const Entry& entry : entries_) entry.job->handle()->stop();
  leaving.swap(entries_);
}

}  // namespace seeit
