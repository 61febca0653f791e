// Any server that has OpenAI's chat route and nothing more.
#include "engine/served/adapter.h"
#include "engine/served/stand_in_text.h"

namespace seeit {
namespace {

constexpr int kUsualContext = 8192;

class OpenAi : public Adapter {
 public:
  OpenAi(const Connection& to, const Json& models) : Adapter(to) {
    const bool unlisted = !member(models, "data").is_array();
    if (unlisted && connection.address().model.empty()) {
      throw Error("{} lists no models. If it is an OpenAI-compatible server, name the model.",
                  connection.address().url.origin());
    }
    const Json model =
        unlisted ? Json{{"id", connection.address().model}} : choose_model(models["data"], "id");
    model_ = field<std::string>(model, "id");
    const int told = field(model, "context_length", field(model, "max_model_len", kUsualContext));
    info = {.name = model_,
            .revision = "OpenAI-compatible",
            .context = connection.address().context.value_or(told),
            .chats = true,
            .abilities = {.engine = "openai",
                          .label = "OpenAI's API",
                          .orders = {"transformers", "wall"},
                          .own_tokens = false,
                          .goes_on = false}};
    has_only_dials({"temperature", "top_p", "frequency_penalty", "presence_penalty"});
    chat_template = StandInText::chat_template();
  }

  const HeardVocabulary& vocabulary() const override { return text_; }

  std::pair<std::string, Json> request(const Trip& trip) const override {
    StandInText::Messages messages = text_.read_back(trip.tokens);
    if (messages.list.empty()) throw Error("This engine takes only chats, not a raw prompt.");
    Json body = {{"model", model_},
                 {"messages", std::move(messages.list)},
                 {"stream", true},
                 {"max_tokens", trip.dials.max_tokens},
                 {"temperature", trip.dials.temperature},
                 {"top_p", trip.dials.top_p},
                 {"frequency_penalty", trip.dials.frequency_penalty},
                 {"presence_penalty", trip.dials.presence_penalty}};
    if (refusals_ < 2)
      body.update({{"logprobs", true}, {"top_logprobs", refusals_ == 0 ? kGuessesAskedFor : kTopGuesses}});
    if (refusals_ < 3) body.update({{"seed", trip.seed}, {"stream_options", {{"include_usage", true}}}});
    return {"/v1/chat/completions", body};
  }

  bool ask_for_less() override { return ++refusals_ <= 3; }

  News read(const Json& chunk, int) const override {
    const Json& usage = member(chunk, "usage");
    News news{.prompt_tokens = optional_field<int>(usage, "prompt_tokens"),
              .cached_tokens = optional_field<int>(member(usage, "prompt_tokens_details"), "cached_tokens")};
    for (const Json& choice : member(chunk, "choices")) {
      const Json& delta = member(choice, "delta");
      const auto reasoning = field(delta, "reasoning", field<std::string>(delta, "reasoning_content", ""));
      const auto text = field<std::string>(delta, "content", "");
      const Json& entries = member(member(choice, "logprobs"), "content");
      if (!reasoning.empty()) hear_text(text_, reasoning, text.empty() ? entries : Json(), true, news);
      if (reasoning.empty() || !text.empty()) hear_text(text_, text, entries, false, news);
      if (const auto reason = optional_field<std::string>(choice, "finish_reason"))
        news.stop = reason == "length" ? Stop::kLength : Stop::kEnd;
    }
    return news;
  }

 private:
  std::string model_;
  int refusals_ = 0;
  StandInText text_;
};

}  // namespace

std::unique_ptr<Adapter> adapt_openai(const Connection& connection, const Json& models) {
  return std::make_unique<OpenAi>(connection, models);
}

}  // namespace seeit
