// Keeps the open conversation saved. The disk is written without the lock that the model's thread needs.
#include "session/session.h"
#include "store/database.h"
#include "store/rescue.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kBriefPatience{150};
constexpr std::chrono::seconds kRetryEvery{1};

}  // namespace

void Session::save_after(Clock::duration delay) {
  const Clock::time_point due = Clock::now() + delay;
  if (due >= save_due_) return;
  save_due_ = due;
  saver_.post(
      [this, due] {
        const Lock saving(saving_);
        if (const Lock lock(mutex_); save_due_ != due) return;  // Another attempt has come in between.
        write_unsaved(Patience::kBrief);
      },
      delay);
}

// What a request changed is on the disk when it returns. While saving fails, that is left to the timer.
void Session::save_for_request() {
  if (const Lock lock(mutex_); failing_since_) return;
  const Lock saving(saving_);
  write_unsaved(Patience::kBrief);
}

void Session::save() {
  const Lock saving(saving_);
  write_unsaved(Patience::kFull);
}

void Session::write_unsaved(Patience patience) {
  Lock lock(mutex_);
  save_due_ = Clock::time_point::max();
  const std::optional<OpenConversation::Unsaved> unsaved = open_->begin_saving();
  if (!unsaved) return;
  lock.unlock();
  const WriteResult result = writer_.write(unsaved->part, unsaved->changes,
                                           patience == Patience::kFull ? kLockPatience : kBriefPatience);
  lock.lock();
  open_->finish_saving(result);
  report(result, patience, /*is_new=*/unsaved->part.id != open_->get().id);
  for (const auto& [id, answer] : unsaved->part.answers) {
    if (answer.ending) announce_end(id);
  }
}

// A lock that another program holds for a moment is no news.
void Session::report(const WriteResult& result, Patience patience, bool is_new) {
  std::optional<std::string> problem;
  if (const auto* failure = std::get_if<WriteFailure>(&result)) {
    failing_since_ = failing_since_.value_or(Clock::now());
    const bool lasts =
        problem_ || patience == Patience::kFull || Clock::now() - *failing_since_ > kLockPatience;
    if (!failure->locked || lasts) problem = failure->message;
    save_after(kRetryEvery);
  } else {
    failing_since_.reset();
  }
  if (std::exchange(problem_, problem) != problem || is_new) events_.storage(open_->get(), problem);
}

bool Session::save_or_rescue(OpenConversation& leaving) {
  const bool has_text = leaving.has_unsaved_text();
  const std::optional<OpenConversation::Unsaved> unsaved = leaving.begin_saving();
  if (!unsaved) return true;
  const WriteResult result = writer_.write(unsaved->part, unsaved->changes, kLockPatience);
  const auto* failure = std::get_if<WriteFailure>(&result);
  if (failure == nullptr || !has_text) return true;

  const std::string news = fmt::format("“{}” could not be saved. {}", leaving.get().title, failure->message);
  try {
    options_.on_rescue(fmt::format("{} It is in {}, which `seeit import` takes.", news,
                                   write_rescue_file(store_, leaving.get()).string()));
    return true;
  } catch (const std::exception& second) {
    options_.on_rescue(fmt::format("{} Writing it to a file failed too: {}", news, explain(second)));
    return false;
  }
}

bool Session::close() {
  const Lock saving(saving_);
  Lock lock(mutex_);
  end_all(Stop::kCut, "");
  const std::unique_ptr<OpenConversation> leaving =
      std::exchange(open_, std::make_unique<OpenConversation>(store_));
  ++epoch_;
  lock.unlock();
  return save_or_rescue(*leaving);
}

}  // namespace seeit
