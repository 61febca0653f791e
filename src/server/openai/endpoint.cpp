#include "server/openai/endpoint.h"
#include "engine/edited_engine.h"

#include "api/later_reply.h"
#include "engine/complete.h"
#include "server/openai/choice.h"
#include "support/crypto.h"

namespace seeit::openai {
namespace {

Json error_json(int status, const std::string& message, const Json& param = {}) {
  Json code;
  if (!param.is_null()) code = "unsupported_parameter";
  if (status == 401) code = "invalid_api_key";
  if (status == 400 && message.find("not fit") != std::string::npos) code = "context_length_exceeded";
  return {{"error",
           {{"message", message},
            {"type", status < 500 ? "invalid_request_error" : "server_error"},
            {"param", param},
            {"code", code}}}};
}

// One request's answers. The response owns it, so a client that hangs up stops them.
class Call {
 public:
  Call(const Request& request, Session& session, const Variant& model)
      : chat_(request.chat()),
        bare_(request.form == Form::kLlama),
        stream_usage_(request.stream_usage),
        edits_(model.edits),
        session_(session) {
    head_ = {{"id", fmt::format("{}cmpl-{}", chat_ ? "chat" : "", random_hex(12))},
             {"object", !chat_           ? "text_completion"
                        : request.stream ? "chat.completion.chunk"
                                         : "chat.completion"},
             {"created", now_ms() / 1000},
             {"model", model.name},
             {"system_fingerprint", model.identity()}};
    if (!edits_.empty()) head_["edits"] = edits_.summary();
  }

  ~Call() {
    for (const Part& part : parts_) {
      if (!part.choice->ending()) session_.stop_if_writing(part.answer);
    }
  }

  void start(const Request& request, App& app, LoadedModel& loaded) {
    const auto make_way = [&app] {
      if (app.setups.make_way_for_client()) app.stop_background_work();
    };
    const Vocabulary& tokenizer = loaded.engine->tokenizer();
    const std::uint32_t seed = choose_seed(request.seed);
    for (std::size_t index = 0; index < request.books.size(); ++index) {
      const Book& book = request.books[index];
      for (int number = 0; number < request.choices; ++number) {
        const auto choice = std::make_shared<Choice>(request, static_cast<int>(parts_.size()),
                                                     request.echo ? book.question.text : "");
        const ClientListener client{
            .guesses = request.logprobs.value_or(0),
            .passed_on = request.passed_on,
            .prompt_ids = request.prompt_ids[index],
            .make_way = make_way,
            .on_token = [choice, &tokenizer](const Token& token) { choice->add(token, tokenizer); },
            .on_end = [choice](const Ending& ending) { choice->end(ending); }};
        const auto [answer, prompt_tokens] = loaded.asker.ask_for_client(
            book, {.dials = request.dials, .seed = seed + number, .edits = edits_}, request.origin, client);
        parts_.push_back({answer, choice, number == 0 ? prompt_tokens : 0});
      }
    }
  }

  // An evaluation sends thousands of these, so they stay off the wall and are not stored.
  Task<> score_prompts(const Request& request, Engine& engine) {
    const std::uint32_t seed = choose_seed(request.seed);
    for (std::size_t index = 0; index < request.books.size(); ++index) {
      const TokenIds prompt = request.prompt_ids[index].empty()
                                  ? prompt_for(request.books[index], {}, text_of(engine)).ids
                                  : request.prompt_ids[index];
      co_await score(request, request.books[index].question.text, prompt, seed, engine);
      Job::report(static_cast<double>(index + 1) / static_cast<double>(request.books.size()));
    }
  }

  std::optional<http::Response> whole() {
    if (const auto error = failure()) return http::Response{.status = 500, .body = dump(*error)};
    if (!std::ranges::all_of(parts_, [](const Part& part) { return part.choice->ending().has_value(); }))
      return std::nullopt;
    Json json = head_;
    for (const Part& part : parts_) {
      Json& choice = json["choices"].emplace_back(part.choice->whole());
      if (bare_ && !edits_.empty()) choice["edits"] = edits_.summary();
    }
    json["usage"] = usage();
    if (bare_) json = Json(parts_.size() == 1 ? json["choices"][0] : json["choices"]);
    return http::Response{.body = dump(json)};
  }

  std::optional<std::string> next() {
    if (over_) return std::nullopt;
    std::string events;
    const auto send = [&](Json choices, Json usage = {}) {
      Json chunk = head_;
      chunk["choices"] = std::move(choices);
      if (bare_ && !edits_.empty()) chunk["choices"][0]["edits"] = edits_.summary();
      if (stream_usage_) chunk["usage"] = std::move(usage);
      events += fmt::format("data: {}\n\n", dump(bare_ ? chunk["choices"][0] : chunk));
    };
    for (Part& part : parts_) {
      // Asked first, so that all its text is taken.
      const std::optional<Ending> ending = part.choice->ending();
      for (Json news; !(news = part.choice->take()).is_null();) send(Json::array({news}));
      if (ending && ending->stop != Stop::kError && !std::exchange(part.finished, true))
        send(Json::array({part.choice->finish()}));
    }
    const auto error = failure();
    over_ = error || std::ranges::all_of(parts_, &Part::finished);
    if (error) events += fmt::format("data: {}\n\n", dump(*error));
    if (bare_) return events;
    if (over_ && !error && stream_usage_) send(Json::array(), usage());
    return over_ ? events + "data: [DONE]\n\n" : events;
  }

 private:
  struct Part {
    AnswerId answer;
    std::shared_ptr<Choice> choice;
    int prompt_tokens;  // 0 where an earlier part has the same prompt.
    bool finished = false;
  };

  Task<> score(const Request& request, std::string_view text, const TokenIds& prompt, std::uint32_t seed,
               Engine& engine) {
    const ScoredText scored =
        co_await score_tokens(engine, prompt, {.guesses = *request.logprobs, .goes_on = request.writes});
    for (int number = 0; number < request.choices; ++number) {
      const auto choice = std::make_shared<Choice>(request, static_cast<int>(parts_.size()), "");
      choice->add_prompt(text, scored, engine.tokenizer());
      Completion written{.ending = {.stop = Stop::kLength}};
      if (request.writes)
        written = co_await seeit::complete(engine, {.prompt = prompt,
                                                    .dials = request.dials,
                                                    .seed = seed + number,
                                                    .guesses = *request.logprobs,
                                                    .background = true,
                                                    .trial = true});
      for (const Token& token : written.tokens) choice->add(token, engine.tokenizer());
      choice->end(written.ending);
      parts_.push_back({0, choice, number == 0 ? static_cast<int>(prompt.size()) : 0});
    }
  }

  std::optional<Json> failure() const {
    for (const Part& part : parts_) {
      if (const auto ending = part.choice->ending(); ending && ending->stop == Stop::kError)
        return error_json(500, ending->detail);
    }
    return std::nullopt;
  }

  Json usage() const {
    int prompt = 0;
    int written = 0;
    for (const Part& part : parts_) {
      if (part.prompt_tokens > 0)
        prompt += part.choice->ending()->timing.counted_tokens.value_or(part.prompt_tokens);
      written += part.choice->tokens();
    }
    return {{"prompt_tokens", prompt}, {"completion_tokens", written}, {"total_tokens", prompt + written}};
  }

  bool chat_;
  bool bare_;  // llama-server sends each choice by itself, with nothing around it.
  bool stream_usage_;
  Edits edits_;
  Session& session_;
  Json head_;
  std::vector<Part> parts_;
  bool over_ = false;
};

http::Response response_of(const std::shared_ptr<Call>& call, bool stream) {
  if (!stream) return {.later = [call] { return call->whole(); }};
  return {
      .content_type = "text/event-stream", .next = [call] { return call->next(); }, .minds_hang_up = true};
}

http::Response score_later(App& app, const std::shared_ptr<Engine>& engine, const std::shared_ptr<Call>& call,
                           const Request& request) {
  const LaterReply scoring =
      reply_later(app, request.origin.endpoint, [engine, call, request]() -> Task<JsonReply> {
        co_await call->score_prompts(request, *engine);
        co_return {};
      });
  return {.later = [scoring, call, stream = request.stream]() -> std::optional<http::Response> {
    const std::optional<JsonReply> outcome = scoring.take();
    if (!outcome) return std::nullopt;
    if (outcome->status == 200) return response_of(call, stream);
    http::Response refusal{.status = outcome->status, .body = outcome->text};
    reshape_error(refusal);
    return refusal;
  }};
}

http::Response complete(App& app, const http::Request& http_request, Form form) {
  const std::shared_ptr<LoadedModel> loaded = app.model();
  Request request = read_request(http_request.body, form, *loaded->engine);
  request.origin.endpoint = http_request.path;
  const std::shared_ptr<Engine> engine = with_edits(loaded->engine, app.setups.state().client_edits);
  const auto call = std::make_shared<Call>(request, app.session, variant_of(engine->info()));
  if (request.scores_prompt()) return score_later(app, engine, call, request);
  call->start(request, app, *loaded);
  return response_of(call, request.stream);
}

http::Response describe_models(App& app, bool as_list) {
  const std::shared_ptr<LoadedModel> loaded = app.model();
  const ModelInfo& info = loaded->engine->info();
  const Json model = {{"id", info.name},
                      {"object", "model"},
                      {"created", 0},
                      {"owned_by", "seeit"},
                      {"max_model_len", info.context}};
  return {.body = dump(as_list ? Json{{"object", "list"}, {"data", Json::array({model})}} : model)};
}

// SillyTavern asks llama-server for these two, to fit its prompt to the context.
http::Response tokenize(App& app, const http::Request& request) {
  const auto text = field<std::string>(parse_foreign_json(request.body, "The request"), "content", "");
  return {.body = dump({{"tokens", app.model()->engine->tokenizer().encode(text)}})};
}

http::Response describe_context(App& app) {
  return {.body = dump({{"default_generation_settings", {{"n_ctx", app.model()->engine->info().context}}},
                        {"chat_template", ""}})};
}

}  // namespace

bool is_for_clients(std::string_view path) {
  return path.starts_with("/v1/") || path == "/completion" || path == "/tokenize" || path == "/props";
}

http::Response respond(App& app, const http::Request& request) {
  static const std::map<std::string, Form> forms = {
      {"/v1/chat/completions", Form::kChat}, {"/v1/completions", Form::kText}, {"/completion", Form::kLlama}};
  const std::string& path = request.path;
  const bool models = path == "/v1/models" || path.starts_with("/v1/models/");
  if (!models && !forms.contains(path) && path.starts_with("/v1/"))
    return http::error_response(
        404,
        fmt::format("There is no route {}. There are /v1/models, /v1/chat/completions and /v1/completions.",
                    path));
  if (request.method != (models || path == "/props" ? "GET" : "POST"))
    return http::error_response(405, fmt::format("{} takes no {}.", path, request.method));
  if (models) return describe_models(app, path == "/v1/models");
  if (path == "/props") return describe_context(app);
  if (path == "/tokenize") return tokenize(app, request);
  try {
    return complete(app, request, forms.at(path));
  } catch (const UnsupportedField& refusal) {
    return {.status = 400, .body = dump({{"error", refusal.what()}, {"param", refusal.field}})};
  }
}

void reshape_error(http::Response& response) {
  if (response.status < 400) return;
  const Json ours = Json::parse(response.body);
  response.body = dump(error_json(response.status, field<std::string>(ours, "error"), member(ours, "param")));
}

}  // namespace seeit::openai
