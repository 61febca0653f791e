#include "engine/served/adapters/openai.h"

#include "text/tool_messages.h"

namespace seeit {
namespace {

constexpr int kUsualContext = 8192;
constexpr std::array kOpenAiDials = {"temperature", "top_p", "frequency_penalty", "presence_penalty"};

bool is_a_list(const Json& models) {
  return member(models, "data").is_array();
}

// A text completion has its odds in lists side by side, and a chat has an object for each token.
Json odds_entries(const Json& logprobs) {
  if (!member(logprobs, "tokens").is_array()) return member(logprobs, "content");
  Json entries = Json::array();
  for (const Json& token : logprobs["tokens"]) {
    const auto beside = [&, at = entries.size()](const char* name) {
      const Json& list = member(logprobs, name);
      return list.is_array() && at < list.size() ? list[at] : Json();
    };
    Json& entry = entries.emplace_back(Json{{"token", token}, {"logprob", beside("token_logprobs")}});
    for (const Json top = beside("top_logprobs"); const auto& guess : top.items())
      entry["top_logprobs"].push_back({{"token", guess.key()}, {"logprob", guess.value()}});
  }
  return entries;
}

Json tool_fields(const ToolOffer& tools) {
  const ToolUse& use = tools.use;
  Json fields = {{"tools", verbatim(dump_ordered(read_tools(tools.list)))},
                 {"tool_choice", name_in(ToolUse::kChoices, use.choice)}};
  if (!use.tool.empty()) fields["tool_choice"] = {{"type", "function"}, {"function", {{"name", use.tool}}}};
  if (!use.several) fields["parallel_tool_calls"] = false;
  return fields;
}

// A call comes in pieces, and only its first has the name. No piece says that a call has ended, so each is
// closed by the next, and the last stays open.
std::string text_of_calls(const Json& pieces) {
  std::string text;
  for (const Json& piece : pieces) {
    const Json& function = member(piece, "function");
    if (!field<std::string>(function, "name", "").empty())
      text += (field(piece, "index", 0) > 0 ? end_of_call() : "") + start_of_call(function["name"]);
    text += field<std::string>(function, "arguments", "");
  }
  return text;
}

}  // namespace

OpenAi::OpenAi(const Connection& to, Json models) : Adapter(to) {
  const EngineAddress& address = connection.address();
  // An address such as /api/paas/v4 is the whole base already.
  if (!is_a_list(models) && !address.url.path.empty()) {
    models = connection.get("/models");
    if (is_a_list(models)) base_.clear();
    base_is_a_guess_ = !is_a_list(models);
  }
  if (!is_a_list(models) && address.model.empty())
    throw Error("{} lists no models. If it is an OpenAI-compatible server, name the model.",
                address.url.origin());
  const Json model =
      is_a_list(models) ? choose_model(address, models["data"], "id") : Json{{"id", address.model}};
  model_ = field<std::string>(model, "id");
  const int told = field(model, "context_length", field(model, "max_model_len", kUsualContext));
  info = {.name = model_,
          .revision = "OpenAI-compatible",
          .context = address.context.value_or(told),
          .chats = true,
          .abilities = {.engine = "openai",
                        .label = "OpenAI's API",
                        .orders = {"transformers", "wall"},
                        .own_tokens = false,
                        .goes_on = false,
                        .passes_on = true}};
  has_only_dials({"schema"});
  for (const char* name : kOpenAiDials) info.abilities.missing_dials.erase(name);
  chat_template = StandInText::chat_template();
}

std::pair<std::string, Json> OpenAi::request(const Trip& trip) const {
  StandInText::Messages messages = text_.read_back(trip.tokens);
  const bool chat = !messages.list.empty();
  write_arguments_as_text(messages.list);
  Json body = {
      {"model", model_},
      {chat ? "messages" : "prompt", chat ? verbatim(dump_ordered(messages.list)) : Json(messages.raw)},
      {"stream", true},
      {chat ? length_field_ : "max_tokens", trip.dials.max_tokens},
      {"temperature", trip.dials.temperature},
      {"top_p", top_p_above_zero(trip.dials)},
      {"frequency_penalty", trip.dials.frequency_penalty},
      {"presence_penalty", trip.dials.presence_penalty}};
  for (const char* name : kOpenAiDials) {
    if (info.abilities.missing_dials.contains(name)) body.erase(name);
  }
  if (!trip.tools.list.empty()) body.update(tool_fields(trip.tools));
  if (!trip.dials.schema.empty()) {
    body["response_format"] = {
        {"type", "json_schema"},
        {"json_schema", {{"name", "answer"}, {"strict", true}, {"schema", verbatim(trip.dials.schema)}}}};
  }
  if (info.abilities.odds && !chat) body["logprobs"] = kTopGuesses;  // OpenAI's own limit there.
  if (info.abilities.odds && chat) body.update({{"logprobs", true}, {"top_logprobs", guesses_}});
  if (sends_seed_) body.update({{"seed", trip.seed}, {"stream_options", {{"include_usage", true}}}});
  return {base_ + (chat ? "/chat/completions" : "/completions"), body};
}

// OpenAI's newer models name the one field that they mind.
bool OpenAi::give_up_a_named_field(std::string_view refusal) {
  const auto names = [&](std::string_view name) { return refusal.find(name) != std::string_view::npos; };
  if (length_field_ == "max_tokens" && names("max_completion_tokens")) {
    length_field_ = "max_completion_tokens";
    return true;
  }
  if (names("logprobs")) return false;  // A server may quote the whole request.
  return std::ranges::any_of(kOpenAiDials, [&](const char* dial) {
    return names(dial) && info.abilities.missing_dials.emplace(dial, "This model refuses that dial.").second;
  });
}

bool OpenAi::ask_otherwise(std::string_view refusal) {
  if (std::exchange(base_is_a_guess_, false) && refusal.find("answered 404") != std::string_view::npos) {
    base_.clear();
    return true;
  }
  if (give_up_a_named_field(refusal)) return true;
  const bool minds_the_seed = refusal.find("logprobs") == std::string_view::npos &&
                              (refusal.find("seed") != std::string_view::npos ||
                               refusal.find("stream_options") != std::string_view::npos);
  if (minds_the_seed && std::exchange(sends_seed_, false)) return true;
  return std::exchange(guesses_, kTopGuesses) > kTopGuesses || std::exchange(info.abilities.odds, false) ||
         std::exchange(sends_seed_, false);
}

News OpenAi::read(const Json& chunk, int) const {
  const Json& usage = member(chunk, "usage");
  News news{.prompt_tokens = optional_field<int>(usage, "prompt_tokens"),
            .cached_tokens = optional_field<int>(member(usage, "prompt_tokens_details"), "cached_tokens")};
  for (const Json& choice : member(chunk, "choices")) {
    const Json& delta = member(choice, "delta");
    const auto reasoning = field(delta, "reasoning", field<std::string>(delta, "reasoning_content", ""));
    const auto text = field(delta, "content", field<std::string>(choice, "text", ""));
    const Json entries = odds_entries(member(choice, "logprobs"));
    if (!reasoning.empty()) hear_text(text_, reasoning, text.empty() ? entries : Json(), true, news);
    if (reasoning.empty() || !text.empty()) hear_text(text_, text, entries, false, news);
    hear_text(text_, text_of_calls(member(delta, "tool_calls")), {}, false, news);
    const auto reason = optional_field<std::string>(choice, "finish_reason");
    if (reason == "content_filter") news.failure = "The server's content filter cut the answer off.";
    if (reason == "error") news.failure = "The server gave the answer up, and did not say why.";
    if (reason) news.stop = reason == "length" ? Stop::kLength : Stop::kEnd;
  }
  return news;
}

std::unique_ptr<Adapter> adapt_openai(const Connection& connection, const Json& models) {
  return std::make_unique<OpenAi>(connection, models);
}

}  // namespace seeit
