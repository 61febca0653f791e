#include "api/later_reply.h"

#include <future>

#include "api/refusal.h"

namespace seeit {

JsonReply refusal_for(const std::exception& failure) {
  constexpr std::array kStatusOfKind = {400, 404, 409, 503, 428};
  const auto* refusal = dynamic_cast<const Error*>(&failure);
  return {refusal != nullptr ? kStatusOfKind.at(static_cast<std::size_t>(refusal->kind())) : 500,
          dump(refusal_json(explain(failure)))};
}

LaterReply reply_later(App& app, std::string_view kind, std::function<Task<JsonReply>()> work) {
  const auto promise = std::make_shared<std::promise<JsonReply>>();
  const std::shared_future<JsonReply> outcome = promise->get_future();
  const std::shared_ptr<Job::Handle> job = app.jobs.start(
      kind, [promise, work = std::move(work)]() -> Task<> { promise->set_value(co_await work()); },
      [promise, &events = app.events](const std::exception_ptr& failure) {
        if (failure) promise->set_exception(failure);
        events.wake_readers();
      });
  const std::shared_ptr<void> stop_when_dropped(nullptr, [job](void*) { job->stop(); });
  return {[outcome, stop_when_dropped]() -> std::optional<JsonReply> {
    if (outcome.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    try {
      return outcome.get();
    } catch (const std::exception& failure) {
      return refusal_for(failure);
    }
  }};
}

}  // namespace seeit
