#include "engine/served/generation.h"

#include <thread>

#include "engine/served/writer.h"

namespace seeit {

ServedGeneration::ServedGeneration(const Adapter& adapter, std::shared_ptr<Traffic> traffic, Request request,
                                   Listener listener)
    : adapter_(adapter),
      traffic_(std::move(traffic)),
      request_(std::move(request)),
      listener_(std::move(listener)),
      pace_(request_.pace) {}

void ServedGeneration::start() {
  const Lock lock(traffic_->mutex);
  if (traffic_->answers == Traffic::kMaxAnswers) {
    throw Error(Error::Kind::kBusy,
                fmt::format("{} answers are under way. Stop some.", Traffic::kMaxAnswers));
  }
  std::thread([self = shared_from_this()] {
    std::thread fetching([&] { self->fetch(); });
    self->deliver();
    fetching.join();
    const Lock lock(self->traffic_->mutex);
    --self->traffic_->answers;
    self->traffic_->changed.notify_all();
  }).detach();
  ++traffic_->answers;
  if (!request_.background) traffic_->start_watched_trip();
}

int ServedGeneration::wait_for_turn() {
  Lock lock(traffic_->mutex);
  while (request_.background && traffic_->watched_trips > 0 && wanted()) traffic_->changed.wait(lock);
  return traffic_->watched_so_far;
}

void ServedGeneration::pass_on(Item item) {
  const Lock lock(traffic_->mutex);
  waiting_.push_back(std::move(item));
  traffic_->changed.notify_all();
}

// Background work that meets a watched answer is dropped, and starts again after it.
void ServedGeneration::fetch() {
  for (bool interrupted = true; interrupted && wanted();) {
    const int watched_before = wait_for_turn();
    interrupted = false;
    std::deque<Item> held;
    const auto hear = [&](Item item) {
      request_.background ? held.push_back(std::move(item)) : pass_on(std::move(item));
    };
    Request request = request_;
    if (request.background) request.asked_at = Clock::now();
    ServedWriter writer(
        adapter_, std::move(request),
        {.on_prefill = hear,
         .on_token = [&](Token token, const Timing& timing) { hear(Written{std::move(token), timing}); },
         .wanted =
             [&] {
               interrupted = request_.background && traffic_->watched_so_far != watched_before;
               return wanted() && !interrupted;
             }});
    hear(writer.run());
    if (interrupted) continue;
    for (Item& item : held) pass_on(std::move(item));
  }
  const Lock lock(traffic_->mutex);
  if (!request_.background) --traffic_->watched_trips;
  traffic_->changed.notify_all();
}

std::optional<ServedGeneration::Item> ServedGeneration::next_due() {
  Lock lock(traffic_->mutex);
  while (wanted()) {
    const bool is_token = !waiting_.empty() && std::holds_alternative<Written>(waiting_.front());
    const Clock::time_point due = last_token_at_ + pace_.delay;
    if (waiting_.empty() || (is_token && pace_.paused && steps_ == 0)) {
      traffic_->changed.wait(lock);
    } else if (is_token && !pace_.paused && Clock::now() < due) {
      traffic_->changed.wait_until(lock, due);
    } else {
      if (is_token) {
        steps_ = std::max(0, steps_ - 1);
        last_token_at_ = Clock::now();
      }
      Item item = std::move(waiting_.front());
      waiting_.pop_front();
      return item;
    }
  }
  return std::nullopt;
}

void ServedGeneration::deliver() {
  Timing timing = request_.timing;
  Transcript shown(adapter_.vocabulary(), request_.prompt, {});  // The server may have written more.
  const auto show = [&](TokenId id) {
    Token token;
    token.id = id;
    shown.add(token);
  };
  std::ranges::for_each(request_.written, show);
  std::optional<Item> item;
  while ((item = next_due()) && !std::holds_alternative<Ending>(*item)) {
    if (auto* written = std::get_if<Written>(&*item)) {
      show(written->token.id);
      listener_.on_token(std::move(written->token), timing = written->timing);
    } else {
      listener_.on_prefill(std::get<Prefill>(*item));
    }
  }
  listener_.on_end(item ? std::get<Ending>(std::move(*item))
                        : Ending{.stop = Stop::kStopped,
                                 .text = shown.text(),
                                 .reasoning = shown.reasoning(),
                                 .timing = timing});
  listener_ = {};
}

void ServedGeneration::stop() {
  const Lock lock(traffic_->mutex);
  stopping_ = true;
  traffic_->changed.notify_all();
}

void ServedGeneration::set_pace(Pace pace) {
  const Lock lock(traffic_->mutex);
  pace_ = pace;
  if (!pace.paused) steps_ = 0;
  traffic_->changed.notify_all();
}

void ServedGeneration::step() {
  const Lock lock(traffic_->mutex);
  pace_.paused = true;
  ++steps_;
  traffic_->changed.notify_all();
}

}  // namespace seeit
