#include "engine/complete.h"

#include "support/error.h"

namespace seeit {

std::pair<Listener, std::future<Completion>> collect() {
  const auto tokens = std::make_shared<std::vector<Token>>();
  const auto promise = std::make_shared<std::promise<Completion>>();
  std::future<Completion> future = promise->get_future();
  Listener listener;
  listener.on_token = [tokens](Token token, const Timing&) { tokens->push_back(std::move(token)); };
  listener.on_end = [tokens, promise](Ending ending) {
    if (ending.stop == Stop::kError) {
      promise->set_exception(std::make_exception_ptr(Error("{}", ending.detail)));
    } else {
      promise->set_value({std::move(*tokens), std::move(ending)});
    }
  };
  return {std::move(listener), std::move(future)};
}

bool PendingCompletion::is_ready() const {
  return future_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Completion PendingCompletion::get() {
  while (!is_ready() && engine_->work_on_this_thread()) continue;
  return future_.get();
}

PendingCompletion complete(Engine& engine, Request request) {
  auto [listener, future] = collect();
  engine.generate(std::move(request), std::move(listener));
  return {engine, std::move(future)};
}

PendingCompletion guess_after(Engine& engine, TokenIds tokens) {
  return complete(engine, {.prompt = std::move(tokens), .dials = {.max_tokens = 1}});
}

void warm_up(Engine& engine, const std::optional<std::string>& system) {
  const ModelInfo& info = engine.info();
  std::vector<Message> chat = {{"user", "Hello"}};
  if (system) chat.insert(chat.begin(), {"system", *system});
  TokenIds prompt = info.chats ? engine.chat_template()->render({chat}, engine.tokenizer()).ids
                               : engine.tokenizer().encode("Hello");
  prompt.resize(std::clamp<std::size_t>(prompt.size(), 1, info.context - 1));
  complete(engine, {.prompt = prompt, .dials = {.max_tokens = 2}}).get();
  const Dials sampled{.temperature = 1, .top_k = 40, .top_p = 0.9, .repeat_penalty = 1.1, .max_tokens = 2};
  complete(engine, {.prompt = prompt, .dials = sampled}).get();
}

}  // namespace seeit
