// Which conversation is open, and which path through it is shown.
#include "session/session.h"

namespace seeit {
namespace {

SessionOptions with_a_watcher(SessionOptions options) {
  static SessionWatcher nobody;
  if (options.watcher == nullptr) options.watcher = &nobody;
  return options;
}

}  // namespace

Session::Session(const ConversationStore& store, EventLog& log, SessionOptions options)
    : store_(store),
      options_(with_a_watcher(std::move(options))),
      events_(log),
      open_(std::make_unique<OpenConversation>(store)) {}

void Session::clear() {
  const Lock saving(saving_);
  replace(std::make_unique<OpenConversation>(store_), "A new conversation was started, which ended it.");
}

bool Session::open(ConversationId id) {
  const Lock saving(saving_);
  if (this->id() == id) return false;
  Claims::Claim claim = store_.claim(id);
  replace(std::make_unique<OpenConversation>(store_, store_.outline(id), std::move(claim)),
          "Another conversation was opened, which ended it.");
  return true;
}

bool Session::make_way_for_client() {
  const auto is_the_users = [](const Conversation& conversation) {
    return !conversation.title.empty() && std::ranges::none_of(conversation.answers, [](const auto& entry) {
      return entry.second.is_from_client();
    });
  };
  if (const Lock lock(mutex_); !is_the_users(open_->get())) return false;
  const Lock saving(saving_);
  write_unsaved(Patience::kBrief);
  const Lock lock(mutex_);
  if (!is_the_users(open_->get()) || !runs_.empty() || !open_->is_saved()) return false;
  swap_in(std::make_unique<OpenConversation>(store_));
  return true;
}

void Session::replace(std::unique_ptr<OpenConversation> next, const char* why) {
  Lock lock(mutex_);
  end_all(Stop::kStopped, why);
  const std::unique_ptr<OpenConversation> leaving = swap_in(std::move(next));
  lock.unlock();
  save_or_rescue(*leaving);
}

std::unique_ptr<OpenConversation> Session::swap_in(std::unique_ptr<OpenConversation> next) {
  open_.swap(next);
  const Conversation& conversation = open_->get();
  ++epoch_;
  last_answer_ = std::max(last_answer_, conversation.newest().value_or(0));
  if (!conversation.notes.empty()) last_note_ = std::max(last_note_, conversation.notes.rbegin()->first);
  tokens_in_log_ = question_bytes_in_log_ = 0;
  failing_since_.reset();
  problem_.reset();
  events_.start_afresh(conversation);
  options_.watcher->on_replaced();
  if (conversation.shown) tell_watcher(*conversation.shown);
  return next;
}

void Session::retitle(ConversationId id, const std::string& title) {
  store_.rename(id, title);
  const Lock lock(mutex_);
  if (open_->get().id != id) return;
  open_->set_title(title);
  events_.storage(open_->get(), problem_);
}

AnswerId Session::show(AnswerId id, bool onward) {
  Lock lock(mutex_);
  const Conversation& conversation = open_->get();
  if (onward) {
    const auto shown_path = conversation.path_to(conversation.shown);
    const bool is_on_it = std::ranges::count(shown_path, &conversation.at(id)) > 0;
    id = is_on_it ? *conversation.shown : *conversation.onward_from(id);
  }
  set_shown(id);
  tell_watcher(id);
  lock.unlock();
  save_for_request();
  return id;
}

void Session::set_shown(AnswerId id) {
  for (const Answer* answer : open_->get().path_to(id)) {
    if (!answer->aside) continue;
    open_->edit(answer->id).aside.reset();
    events_.kept(answer->id);
  }
  if (open_->get().shown == id) return;
  open_->set_shown(id);
  events_.shown(id);
}

void Session::point_out(AnswerId id) {
  const Lock lock(mutex_);
  tell_watcher(open_->get().at(id).id);
}

void Session::tell_watcher(AnswerId id) {
  options_.watcher->on_look(
      id, [&open = *open_](AnswerId wanted) -> const Answer& { return open.whole(wanted); });
}

// A dial that is being dragged changes it many times a second, so it is saved a moment later.
void Session::keep_setup(const ChatSetup& setup) {
  const Lock lock(mutex_);
  open_->set_setup(setup);
  save_after(std::chrono::milliseconds(200));
}

}  // namespace seeit
