#include <charconv>
#include <cmath>
#include <numeric>

#include "engine/served/adapters/vllm_scores.h"
#include "engine/served/remote_vocabulary.h"
#include "format/rules.h"
#include "support/mutex.h"
#include "text/tokenizer_file.h"

namespace seeit {
namespace {

constexpr double kStrongestBias = 100;
// They find a score to within 0.003 for an opened token, and within 0.1 along a whole text.
constexpr int kFineHalvings = 15;
constexpr int kRoughHalvings = 10;
constexpr std::size_t kMostLookedUpAtOnce = 8192;
constexpr double kSlackInTheTotal = 0.01;  // Log-odds add up to odds of 1, but for rounding.

// How a SentencePiece vocabulary spells a token.
std::string bytes_from_pieces(std::string text) {
  if (unsigned byte = 0; text.size() == 6 && text.starts_with("<0x") &&
                         std::from_chars(&text[3], &text[5], byte, 16).ptr == &text[5]) {
    return {static_cast<char>(byte)};
  }
  constexpr std::string_view kSpace = "▁";
  for (std::size_t at = 0; !text.starts_with('<') && (at = text.find(kSpace, at)) != std::string::npos;)
    text.replace(at, kSpace.size(), " ");
  return text;
}

class Vllm : public Adapter {
 public:
  Vllm(const Connection& to, const Json& models)
      : Adapter(to),
        model_(choose_model(to.address(), list_field(models, "data"), "id")),
        byte_level_(
            dump(member(call("/tokenize", {{"prompt", "a b"}, {"return_token_strs", true}}), "token_strs"))
                .find("Ġ") != std::string::npos),
        vocabulary_(
            [this](std::string_view text, bool whole) {
              return tokenize({{"prompt", text}, {"add_special_tokens", whole}});
            },
            0) {
    info = {.name = field<std::string>(model_, "id"),
            .hub_id = field<std::string>(model_, "root", ""),
            .revision = "vLLM",
            .context = field<int>(model_, "max_model_len"),
            .abilities = {.engine = "vllm", .label = "vLLM", .orders = {"vllm"}}};
    has_only_dials({"temperature", "top_k", "top_p", "min_p", "repeat_penalty", "frequency_penalty",
                    "presence_penalty", "logit_bias", "banned_tokens", "schema", "grammar", "regex",
                    "choices"});
    use_template([this](const TemplateInput& input) {
      // The text is put together from the tokens, since /detokenize may tidy spaces away.
      Json body = chat_fields(input);
      body.update({{"add_generation_prompt", true}, {"add_special_tokens", false}});
      std::string text;
      for (const auto& piece : tokenize(std::move(body))) text += piece.bytes;
      return text;
    });
  }

  const HeardVocabulary& vocabulary() const override { return vocabulary_; }

  std::pair<std::string, Json> request(const Trip& trip) const override {
    const Dials& dials = trip.dials;
    Json biases = Json::object();
    for (const auto& [id, bias] : dials.logit_bias)
      biases[std::to_string(id)] = std::clamp(bias, -kStrongestBias, kStrongestBias);
    for (const TokenId id : dials.banned_tokens) biases[std::to_string(id)] = -kStrongestBias;
    Json body = {{"model", model_["id"]},
                 {"prompt", vocabulary_.for_the_engine(trip.tokens)},
                 {"stream", true},
                 {"stream_options", {{"include_usage", true}}},
                 {"max_tokens", dials.max_tokens},
                 {"logprobs", guesses_},
                 {"return_tokens_as_token_ids", true},
                 {"skip_special_tokens", false},
                 {"seed", trip.seed},
                 {"temperature", dials.temperature},
                 {"top_k", dials.top_k > 0 ? dials.top_k : -1},
                 {"top_p", top_p_above_zero(dials)},
                 {"min_p", dials.min_p},
                 {"repetition_penalty", dials.repeat_penalty},
                 {"frequency_penalty", dials.frequency_penalty},
                 {"presence_penalty", dials.presence_penalty},
                 {"logit_bias", biases.empty() ? Json() : biases}};
    if (const Json format = structured_outputs(trip); !format.is_null()) body["structured_outputs"] = format;
    return {"/v1/completions", body};
  }

  // It takes its odds from scores that the format has already cut.
  bool keeps_own_odds() const override { return false; }

  // The server may have been started with a lower --max-logprobs than we ask for.
  bool ask_otherwise(std::string_view) override {
    if (guesses_ == 0) return false;
    guesses_ = guesses_ > kTopGuesses ? kTopGuesses : 0;
    return true;
  }

  void look_for_scores(const Progress& progress) override {
    Abilities& can = info.abilities;
    try {
      const BestScores all = scores_.reported(vocabulary_.encode("One, two,"), VllmScores::kAll);
      const auto is_past_the_end = [&](const auto& token) { return token.first >= std::ssize(all.best); };
      if (std::ranges::any_of(all.best, is_past_the_end)) throw Error("Some scores are missing.");
      info.vocabulary = static_cast<int>(all.best.size());
      vocabulary_.set_size(info.vocabulary);
      can.reads.every_score = ReadingAbilities::Cost::kByPosition;
      reports_scores_ = reports_scores_ || std::abs(all.total) > kSlackInTheTotal;
    } catch (const EngineAway&) {
      throw;
    } catch (const Error&) {
      can.how_to_read_more = "Start vLLM with --max-logprobs -1 for the whole funnel.";
    }
    can.reads.text_odds = !reports_scores_ && guesses_ > 0;
    if (!reports_scores_) return;
    can.odds = false;
    progress.notice(
        "The guesses are off while it writes: this vLLM reports scores, and odds cannot be made from the "
        "best "
        "few. Start it without --logprobs-mode raw_logits.");
  }

  BestScores best_scores(const TokenIds& tokens, ScoresWanted wanted) const override {
    const bool all = wanted.count >= info.vocabulary;
    BestScores scores = scores_.reported(tokens, all || reports_scores_ ? VllmScores::kAll : wanted.count);
    if (std::ssize(scores.best) < std::min(wanted.count, info.vocabulary) ||
        std::ranges::max(scores.best).first >= info.vocabulary)
      throw Error("vLLM's vocabulary has changed. Load the model again.");
    if (all) std::call_once(texts_heard_, [&] { look_up_all(); });
    if (reports_scores_) return scores;
    scores.total =
        wanted.true_level ? scores_.level(tokens, scores, all ? kFineHalvings : kRoughHalvings) : 0;
    for (auto& [id, score] : scores.best) score += static_cast<float>(scores.total);
    return scores;
  }

  // A token that we made up, for a character in pieces, is several of the engine's or none.
  std::vector<Token> score_text(const TokenIds& prompt, const TokenIds& text) const override {
    TokenIds all = vocabulary_.for_the_engine(prompt);
    const TokenIds real = vocabulary_.for_the_engine(text);
    all.insert(all.end(), real.begin(), real.end());
    const std::vector<Token> pieces = scores_.of_text(all, real.size());
    std::set<TokenId> named(real.begin(), real.end());
    for (const Token& piece : pieces) {
      for (const Guess& guess : piece.top) named.insert(guess.id);
    }
    look_up({named.begin(), named.end()});
    std::vector<Token> tokens;
    TextDecoder decoder;
    auto piece = pieces.begin();
    for (const TokenId& id : text) {
      const auto end = piece + std::ssize(vocabulary_.for_the_engine({&id, 1}));
      Token& token = tokens.emplace_back(piece == end ? Token() : *piece++);
      for (; piece != end; ++piece) token.surprise += piece->surprise;
      static_cast<Guess&>(token) = {id, vocabulary_.label(id), std::exp2(-token.surprise)};
      token.text = decoder.push(vocabulary_.bytes(id));
      for (Guess& guess : token.top) guess.label = vocabulary_.label(guess.id);
    }
    return tokens;
  }

  News read(const Json& chunk, int) const override {
    News news;
    news.cached_tokens =
        optional_field<int>(member(member(chunk, "usage"), "prompt_tokens_details"), "cached_tokens");
    for (const Json& choice : member(chunk, "choices")) {
      const auto reason = optional_field<std::string>(choice, "finish_reason");
      if (reason && reason != "stop" && reason != "length")
        throw Error("vLLM gave the answer up: {}.", excerpt(*reason));
      if (reason) news.stop = reason == "length" ? Stop::kLength : Stop::kEnd;
      hear_tokens(field<std::string>(choice, "text", ""), member(choice, "logprobs"), news);
    }
    return news;
  }

  std::vector<EngineReading> readings() const override {
    using enum EngineReading::Kind;
    return prometheus("/metrics", {{"vllm:num_requests_running", {"Requests running", kCount}},
                                   {"vllm:generation_tokens_total", {"Tokens written a second", kTotal}},
                                   {"vllm:prompt_tokens_total", {"Tokens read a second", kTotal}},
                                   {"vllm:kv_cache_usage_perc", {"KV cache used", kShare}}});
  }

 private:
  Json structured_outputs(const Trip& trip) const {
    const Dials& dials = trip.dials;
    if (!trip.tools.list.empty())
      return {{"structural_tag", rules_for(dials, trip.tools, &chat_template->require_call_style())}};
    if (!dials.schema.empty()) return {{"json", dials.schema}};
    if (!dials.grammar.empty()) return {{"grammar", dials.grammar}};
    if (!dials.regex.empty()) return {{"regex", dials.regex}};
    return dials.choices.empty() ? Json() : Json{{"choice", dials.choices}};
  }

  Json call(const std::string& path, Json body) const {
    body["model"] = model_["id"];
    return connection.post(path, body);
  }

  std::vector<RemoteVocabulary::Piece> tokenize(Json body) const {
    body["return_token_strs"] = true;
    const Json reply = call("/tokenize", std::move(body));
    const auto ids = field<TokenIds>(reply, "tokens");
    const auto spelt = field<std::vector<std::string>>(reply, "token_strs");
    std::vector<RemoteVocabulary::Piece> pieces;
    for (std::size_t i = 0; i < std::min(ids.size(), spelt.size()); ++i) {
      const std::string bytes = byte_level_ ? bytes_from_printable(spelt[i]) : bytes_from_pieces(spelt[i]);
      pieces.push_back({ids[i], bytes.empty() ? spelt[i] : bytes});  // An added token is spelt as it is.
    }
    return pieces;
  }

  void look_up(const TokenIds& ids) const {
    TokenIds unheard;
    std::ranges::copy_if(ids, std::back_inserter(unheard),
                         [&](TokenId id) { return !vocabulary_.has_heard(id) && !is_partial(id); });
    if (!unheard.empty()) look_up_together(unheard);
  }

  void look_up_all() const {
    TokenIds ids(info.vocabulary);
    std::iota(ids.begin(), ids.end(), 0);
    look_up(ids);
  }

  // One request finds the texts of many ids. A rare character between them keeps each apart, with its leading
  // space. Where a stray byte spoils that character, each half is asked for by itself.
  void look_up_together(std::span<const TokenId> ids) const {
    static const Regex between("\uFDD3");
    std::vector<std::string> texts;
    if (ids.size() <= kMostLookedUpAtOnce) {
      std::call_once(between_known_, [&] { between_ = vocabulary_.encode("\uFDD3"); });
      TokenIds all = between_;
      for (const TokenId id : ids) {
        all.push_back(id);
        all.insert(all.end(), between_.begin(), between_.end());
      }
      between.split(detokenize(all), [&](std::string_view piece, bool is_between) {
        if (is_between) texts.emplace_back();
        if (!is_between && !texts.empty()) texts.back() = piece;
      });
    }
    if (texts.size() == ids.size() + 1) {
      for (std::size_t at = 0; at < ids.size(); ++at) hear_text_of(ids[at], texts[at]);
    } else if (ids.size() == 1) {
      hear_text_of(ids[0], detokenize({ids[0]}));
    } else {
      look_up_together(ids.first(ids.size() / 2));
      look_up_together(ids.subspan(ids.size() / 2));
    }
  }

  std::string detokenize(const TokenIds& ids) const {
    return field<std::string>(call("/detokenize", {{"tokens", ids}}), "prompt");
  }

  void hear_text_of(TokenId id, const std::string& text) const {
    if (text.find("\uFFFD") == std::string::npos) return vocabulary_.hear(id, text);
    const Lock lock(mutex_);
    partial_.insert(id);
  }

  bool is_partial(TokenId id) const {
    const Lock lock(mutex_);
    return partial_.contains(id);
  }

  void hear_tokens(const std::string& text, const Json& logprobs, News& news) const {
    const auto names = field<std::vector<std::string>>(logprobs, "tokens", {});
    if (names.empty()) return hear_text(vocabulary_, text, {}, false, news);
    const auto at = [&](const char* list, std::size_t index) {
      const Json& values = member(logprobs, list);
      return values.is_array() && index < values.size() ? values[index] : Json();
    };
    TokenIds all;
    bool whole_characters = true;
    for (std::size_t i = 0; i < names.size(); ++i) {
      News::Heard& heard =
          news.tokens.emplace_back(News::Heard{vllm_token_id(names[i]), odds_from(at("token_logprobs", i))});
      const Json top = at("top_logprobs", i);
      for (const auto& guess : top.items())
        heard.top.push_back({.id = vllm_token_id(guess.key()), .p = odds_from(guess.value())});
      // The pick is added to the list even where it is not among the best.
      if (std::ssize(heard.top) > guesses_)
        std::erase_if(heard.top, [&](const Guess& guess) { return guess.id == heard.id; });
      // No log-odds are above 0.
      if (const Json own = at("token_logprobs", i); own.is_number() && own > kSlackInTheTotal)
        reports_scores_ = true;
      if (reports_scores_) heard = {.id = heard.id};
      all.push_back(heard.id);
      for (const Guess& guess : heard.top) all.push_back(guess.id);
    }
    look_up(all);
    for (const News::Heard& heard : news.tokens) {
      const std::string_view bytes = vocabulary_.bytes(heard.id);
      whole_characters = whole_characters && !is_partial(heard.id) && show_bytes(bytes) == bytes;
    }
    if (news.stop == Stop::kEnd) vocabulary_.hear(news.tokens.back().id, "", true);
    if (whole_characters) return;
    // Only the chunk's text can say what a piece of a character came to.
    const std::size_t last = news.tokens.size() - (news.stop == Stop::kEnd ? 2 : 1);
    for (std::size_t i = 0; i <= last && i < news.tokens.size(); ++i) {
      News::Heard& heard = news.tokens[i];
      const TokenId own = vocabulary_.own_id(i == last ? text : "");
      for (Guess& guess : heard.top) guess.id = guess.id == heard.id ? own : guess.id;
      heard.id = own;
    }
  }

  const Json model_;
  bool byte_level_;
  RemoteVocabulary vocabulary_;
  int guesses_ = kGuessesAskedFor;
  VllmScores scores_{connection, field<std::string>(model_, "id")};
  mutable std::atomic<bool> reports_scores_ = false;
  mutable std::once_flag texts_heard_;
  mutable std::once_flag between_known_;
  mutable TokenIds between_;
  mutable Mutex mutex_;
  mutable std::set<TokenId> partial_ GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<Adapter> adapt_vllm(const Connection& connection, const Json& models) {
  return std::make_unique<Vllm>(connection, models);
}

}  // namespace seeit
