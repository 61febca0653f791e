#include "engine/complete.h"

#include "support/error.h"

namespace seeit {

// Where the engine leaves its news. The engine may still hold this when the job is gone.
struct PendingCompletion::Inbox {
  Mutex mutex;
  std::optional<Prefill> prefill GUARDED_BY(mutex);
  std::vector<Token> tokens GUARDED_BY(mutex);
  std::optional<Ending> ending GUARDED_BY(mutex);

  bool has_news() {
    const Lock lock(mutex);
    return prefill || ending;
  }

  std::pair<std::optional<Prefill>, std::optional<Completion>> take() {
    const Lock lock(mutex);
    if (!ending) return {std::exchange(prefill, std::nullopt), std::nullopt};
    return {std::nullopt, Completion{std::move(tokens), *ending}};
  }
};

PendingCompletion::PendingCompletion(Engine& engine, Request request) : inbox_(std::make_shared<Inbox>()) {
  Listener listener;
  listener.on_prefill = [inbox = inbox_, job = Job::current()](const Prefill& prefill) {
    const Lock lock(inbox->mutex);
    inbox->prefill = prefill;
    job->wake();
  };
  listener.on_token = [inbox = inbox_](Token token, const Timing&) {
    const Lock lock(inbox->mutex);
    inbox->tokens.push_back(std::move(token));
  };
  listener.on_end = [inbox = inbox_, job = Job::current()](Ending ending) {
    const Lock lock(inbox->mutex);
    inbox->ending = std::move(ending);
    job->wake();
  };
  control_ = engine.generate(std::move(request), std::move(listener));
}

PendingCompletion::~PendingCompletion() {
  if (control_) control_->stop();
}

Task<Completion> PendingCompletion::get(std::function<void(const Prefill&)> on_prefill) {
  while (true) {
    co_await Job::until([this] { return inbox_->has_news(); });
    auto [prefill, completion] = inbox_->take();
    if (prefill && on_prefill) on_prefill(*prefill);
    if (!completion) continue;
    control_.reset();
    if (completion->ending.stop == Stop::kError) throw Error("{}", completion->ending.detail);
    co_return *std::move(completion);
  }
}

Task<Completion> complete(Engine& engine, Request request) {
  PendingCompletion pending(engine, std::move(request));
  co_return co_await pending.get();
}

void warm_up(Engine& engine, const std::optional<std::string>& system, MainLoop* loop) {
  const ModelInfo& info = engine.info();
  std::vector<Message> chat = {{"user", "Hello"}};
  if (system) chat.insert(chat.begin(), {"system", *system});
  TokenIds prompt = info.chats ? engine.chat_template()->render({chat}, engine.tokenizer()).ids
                               : engine.tokenizer().encode("Hello");
  prompt.resize(std::clamp<std::size_t>(prompt.size(), 1, info.context - 1));
  const Dials sampled{.temperature = 1, .top_k = 40, .top_p = 0.9, .repeat_penalty = 1.1, .max_tokens = 2};
  for (const Dials& dials : {Dials{.max_tokens = 2}, sampled})
    wait_for([&] { return complete(engine, {.prompt = prompt, .dials = dials}); }, loop);
}

}  // namespace seeit
