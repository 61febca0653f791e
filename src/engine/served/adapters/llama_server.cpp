#include <thread>

#include "engine/reasoning_marks.h"
#include "engine/served/adapter.h"
#include "engine/served/adapters/llama_scores.h"
#include "engine/served/remote_vocabulary.h"
#include "format/rules.h"
#include "sampling/dials_json.h"
#include "sampling/order.h"
#include "support/crypto.h"
#include "system/http_session.h"

namespace seeit {
namespace {

Json reasoning_tokens() {
  Json tokens = Json::array();
  for (const ReasoningMarks& marks : kReasoningMarks) tokens.insert(tokens.end(), {marks.open, marks.close});
  return tokens;
}

constexpr std::chrono::milliseconds kAskRouterEvery{200};
// Some routers miss that a load has failed, and call the model loading for ever.
constexpr std::chrono::minutes kTimeToLoad{15};

// A router needs the model's name in every request. A single server ignores it.
Json post(const Connection& connection, const std::string& model, const std::string& path, Json body) {
  body["model"] = model;
  return connection.post(path, body);
}

// Reading a figure must not load a model that the router has put away.
std::string query_for(const std::string& model) {
  return fmt::format("?model={}&autoload=false", url_escaped(model));
}

// A piece of a character comes as a list of bytes.
std::string bytes_in(const Json& piece) {
  if (piece.is_string()) return piece;
  const auto bytes = checked<std::vector<std::uint8_t>>(piece, "A token's bytes");
  return {bytes.begin(), bytes.end()};
}

std::vector<RemoteVocabulary::Piece> tokenize(const Connection& connection, const std::string& model,
                                              std::string_view text, bool whole) {
  const Json reply =
      post(connection, model, "/tokenize",
           {{"content", text}, {"add_special", whole}, {"parse_special", true}, {"with_pieces", true}});
  std::vector<RemoteVocabulary::Piece> pieces;
  for (const Json& token : list_field(reply, "tokens"))
    pieces.push_back({field<TokenId>(token, "id"), bytes_in(member(token, "piece"))});
  return pieces;
}

// For a file with no template, llama-server reports a ChatML template of its own as if it were the file's.
bool has_a_template(std::string source) {
  constexpr std::string_view kHashOfItsOwn =
      "d805df67b616e59d86fddc7b911f8cf4370470198652ada1dcec98aa302433bd";
  std::erase_if(source, [](char c) { return c == ' ' || c == '\n'; });
  return !source.empty() && sha256_hex(source) != kHashOfItsOwn;
}

// llama-server has the same names for these dials as we do.
constexpr std::array kLlamaDials = {"temperature",
                                    "top_k",
                                    "top_p",
                                    "min_p",
                                    "typical_p",
                                    "xtc_probability",
                                    "xtc_threshold",
                                    "dynatemp_range",
                                    "dynatemp_exponent",
                                    "repeat_penalty",
                                    "frequency_penalty",
                                    "presence_penalty",
                                    "dry_multiplier",
                                    "dry_base",
                                    "dry_allowed_length",
                                    "dry_sequence_breakers",
                                    "mirostat",
                                    "mirostat_tau",
                                    "mirostat_eta",
                                    "adaptive_target",
                                    "adaptive_decay"};

class LlamaServer : public Adapter {
 public:
  LlamaServer(const Connection& to, const Json& props, const Json& model)
      : Adapter(to),
        model_(field<std::string>(model, "id")),
        vocabulary_(
            [this](std::string_view text, bool whole) { return tokenize(connection, model_, text, whole); },
            field(member(model, "meta"), "n_vocab", 0)) {
    const Json& meta = member(model, "meta");
    info = {.name = std::filesystem::path(model_).filename().string(),
            .revision = fmt::format("llama-server, {} bytes", field<std::uint64_t>(meta, "size", 0)),
            .served_from = field(props, "model_path", model_),
            .weight_count = field<std::uint64_t>(meta, "n_params", 0),
            .weight_bytes = field<std::uint64_t>(meta, "size", 0),
            .vocabulary = vocabulary_.size(),
            .context = field<int>(member(props, "default_generation_settings"), "n_ctx"),
            .abilities = {.engine = "llama-server", .label = "llama-server"}};
    if (vocabulary_.size() > 0) info.abilities.reads.every_score = ReadingAbilities::Cost::kByPosition;
    has_only_dials({"top_n_sigma", "repeat_last_n", "dry_penalty_last_n", "logit_bias", "banned_tokens",
                    "order", "samplers", "schema", "grammar", "choices"});
    for (const char* name : kLlamaDials) info.abilities.missing_dials.erase(name);
    if (!has_a_template(field<std::string>(props, "chat_template", ""))) return;
    use_template([this](const TemplateInput& input) { return write(input); });
  }

  const HeardVocabulary& vocabulary() const override { return vocabulary_; }

  std::pair<std::string, Json> request(const Trip& trip) const override {
    const Dials& dials = trip.dials;
    Json body = {
        {"model", model_},
        {"prompt", vocabulary_.for_the_engine(trip.tokens)},
        {"stream", true},
        {"n_predict", dials.max_tokens},
        {"n_probs", kGuessesAskedFor},
        {"post_sampling_probs", false},
        {"return_tokens", true},
        {"return_progress", true},
        {"cache_prompt", true},
        {"preserved_tokens", reasoning_tokens()},
        {"ignore_eos", false},
        {"min_keep", 0},
        {"seed", trip.seed},
        {"stop", Json::array()},
        {"top_n_sigma", dials.top_n_sigma > 0 ? dials.top_n_sigma : -1},
        {"repeat_last_n", range_for_the_engine(dials.repeat_last_n.value_or(order_of(dials).penalty_range))},
        {"dry_penalty_last_n", range_for_the_engine(dials.dry_penalty_last_n)}};
    const Json all = to_json(dials);
    for (const char* name : kLlamaDials) body[name] = all[name];
    if (dials.dry_sequence_breakers.empty()) body["dry_sequence_breakers"] = {"\uFDD0"};  // It needs one.
    Json& biases = body["logit_bias"] = Json::array();
    for (const auto& [id, bias] : dials.logit_bias) biases.push_back({id, bias});
    for (const TokenId id : dials.banned_tokens) biases.push_back({id, false});
    for (const Stage* stage : active_stages(dials)) {
      const bool placed = stage->kind != Stage::Kind::kFavour && stage->kind != Stage::Kind::kMirostat;
      if (placed && stage->why_idle(dials).empty())
        body["samplers"].push_back(stage->name == "typical_p" ? "typ_p" : stage->name);
    }
    if (dials.greedy()) body.update({{"mirostat", 0}, {"dynatemp_range", 0}});
    add_format(trip, body);
    return {"/completion", body};
  }

  News read(const Json& chunk, int so_far) const override {
    News news;
    if (const Json& progress = member(chunk, "prompt_progress"); progress.is_object()) {
      const int cached = field(progress, "cache", 0);
      const int done = field(progress, "processed", 0);
      const int total = field(progress, "total", 0);
      news.cached_tokens = cached;
      const double each_ms = field(progress, "time_ms", 0.0) / std::max(1, done - cached);
      if (done < total) news.prefill = {done, total, each_ms * (total - done)};
    } else if (field(chunk, "stop", false)) {
      news.stop = member(chunk, "stop_type") == "limit" ? Stop::kLength : Stop::kEnd;
    } else {
      hear_token(chunk, so_far, news);
    }
    return news;
  }

  BestScores best_scores(const TokenIds& tokens, ScoresWanted wanted) const override {
    return fetch_llama_scores(*this, model_, tokens, wanted, texts_heard_);
  }

  // Some builds fail an answer whose first byte goes on with a character.
  bool can_start_inside_a_character() const override { return false; }

  std::vector<EngineReading> readings() const override {
    using enum EngineReading::Kind;
    return prometheus("/metrics" + query_for(model_),
                      {{"llamacpp:requests_processing", {"Requests running", kCount}},
                       {"llamacpp:n_decode_total", {"Passes a second", kTotal}}});
  }

 private:
  // The server's template leaves out the start token, because the server adds one to any prompt that comes as
  // text.
  // Some builds hold a schema from the first token even when told to wait for a call, so calls get none.
  void add_format(const Trip& trip, Json& body) const {
    const Dials& dials = trip.dials;
    if (!dials.schema.empty()) body["json_schema"] = verbatim(dials.schema);
    if (!dials.grammar.empty()) body["grammar"] = dials.grammar;
    if (!dials.choices.empty()) body["grammar"] = choices_as_gbnf(dials.choices);
    if (trip.tools.list.empty()) return;
    if (trip.tools.use != ToolUse() || dials.has_format()) {
      throw Error(
          "Through llama-server, tools work only with the calls left to the model, and with no format. Use "
          "the built-in engine.");
    }
    for (const std::string_view mark : chat_template->require_call_style().marks) {
      if (!mark.empty()) body["preserved_tokens"].push_back(mark);
    }
  }

  std::string write(const TemplateInput& input) const {
    const Json reply = post(connection, model_, "/apply-template", chat_fields(input));
    std::string start;
    for (const TokenId id : vocabulary_.start_tokens()) start += vocabulary_.bytes(id);
    const auto text = field<std::string>(reply, "prompt");
    return text.starts_with(start) ? text : start + text;
  }

  // The server sends a special token with no text.
  void hear_id(TokenId id, std::string bytes) const {
    const bool special = bytes.empty();
    if (special && !vocabulary_.has_heard(id))
      bytes = field<std::string>(post(connection, model_, "/detokenize", {{"tokens", {id}}}), "content", "");
    vocabulary_.hear(id, bytes, special);
  }

  void hear_token(const Json& chunk, int so_far, News& news) const {
    const auto text = field<std::string>(chunk, "content", "");
    const auto ids = field<TokenIds>(chunk, "tokens", {});
    if (ids.empty() && text.empty()) return;
    const Json& entries = member(chunk, "completion_probabilities");
    const Json entry = entries.is_array() && !entries.empty() ? entries.back() : Json();
    News::Heard heard{.p = odds_from(member(entry, "logprob"))};
    for (const Json& guess : member(entry, "top_logprobs")) {
      heard.top.push_back({.id = field<TokenId>(guess, "id"), .p = odds_from(member(guess, "logprob"))});
      hear_id(heard.top.back().id, bytes_in(member(guess, "bytes")));
    }

    // Of a character that takes several tokens, the server sends only the last. Tokenizing the character
    // gives the others' ids, but not their odds.
    const int count =
        std::clamp(field(chunk, "tokens_predicted", so_far + 1) - so_far, 1, std::max<int>(1, text.size()));
    TokenIds written = count == 1 ? ids : vocabulary_.encode_plain(text);
    if (count == 1 && ids.size() == 1) {
      hear_id(ids[0], text);
    } else if (ids.empty() || std::ssize(written) != count || written.back() != ids.back()) {
      written.assign(count - 1, vocabulary_.own_id(""));
      written.push_back(vocabulary_.own_id(text));
    }
    heard.id = written.back();
    written.pop_back();
    for (const TokenId id : written) news.tokens.push_back({.id = id});
    news.tokens.push_back(std::move(heard));
  }

  std::string model_;
  RemoteVocabulary vocabulary_;
  mutable std::once_flag texts_heard_;
};

}  // namespace

std::unique_ptr<Adapter> adapt_llama_server(const Connection& connection, const Json& props) {
  return std::make_unique<LlamaServer>(connection, props,
                                       list_field(connection.get("/v1/models"), "data").at(0));
}

// The router tells a model's facts only once it has loaded it.
std::unique_ptr<Adapter> adapt_llama_router(const Connection& connection, const Progress& progress) {
  const Clock::time_point deadline = Clock::now() + kTimeToLoad;
  for (bool asked = false;; asked = true) {
    const Json models = connection.get("/v1/models");
    const Json& model = choose_model(connection.address(), list_field(models, "data"), "id");
    const auto name = field<std::string>(model, "id");
    const Json& state = member(member(model, "status"), "value");
    if (state == "loaded" || state == "sleeping")
      return std::make_unique<LlamaServer>(connection, connection.get("/props" + query_for(name)), model);
    if ((asked && state == "unloaded") || Clock::now() > deadline)
      throw Error("llama-server could not load {}. Its log says why.", excerpt(name));
    if (state == "unloaded") post(connection, name, "/models/load", {});
    progress.report(Progress::Step::kStarting, name, 0, 0);
    std::this_thread::sleep_for(kAskRouterEvery);
  }
}

}  // namespace seeit
