#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.h"
#include "engine/served/best_scores.h"
#include "engine/served/connection.h"
#include "engine/served/heard_vocabulary.h"
#include "engine/served/verbatim.h"
#include "support/progress.h"

namespace seeit {

// One request to a served engine.
struct Trip {
  TokenIds tokens;  // The prompt, and the answer so far.
  Dials dials;      // Here max_tokens counts only the tokens still to come.
  std::uint32_t seed = 0;
  bool done_reasoning = false;
  ToolOffer tools;
};

// What one chunk of the reply said.
struct News {
  struct Heard {
    TokenId id = 0;
    double p = kUnknown;
    std::vector<Guess> top;
  };

  std::vector<Heard> tokens;
  std::optional<Prefill> prefill;
  std::optional<Stop> stop;
  std::optional<std::string> failure;  // Why the server gave the answer up, after these tokens.
  std::optional<int> prompt_tokens;
  std::optional<int> cached_tokens;
};

// All that differs from one kind of server to the next.
class Adapter {
 public:
  static constexpr int kGuessesAskedFor = 20;

  explicit Adapter(const Connection& to) : connection(to) {}
  virtual ~Adapter() = default;

  virtual const HeardVocabulary& vocabulary() const = 0;
  // Gives a request's path and body. Every dial that the engine has is in the body, so that none of its
  // defaults slips in.
  virtual std::pair<std::string, Json> request(const Trip& trip) const = 0;
  // Whether the odds that it reports under a format are still the model's own.
  virtual bool keeps_own_odds() const { return true; }
  // `so_far` counts the tokens that earlier chunks had.
  virtual News read(const Json& chunk, int so_far) const = 0;
  // May give more than was asked for. Called only where the abilities have `every_score`.
  virtual BestScores best_scores(const TokenIds& /*tokens*/, ScoresWanted /*wanted*/) const { return {}; }
  // Gives each token of `text` with its odds, from one request. Called only where they have `text_odds`.
  virtual std::vector<Token> score_text(const TokenIds& /*prompt*/, const TokenIds& /*text*/) const {
    return {};
  }
  // Sets those abilities, for a server that has them only if it was started so. It is called after the
  // warm-up.
  virtual void look_for_scores(const Progress& /*progress*/) {}
  virtual bool can_start_inside_a_character() const { return true; }
  virtual std::vector<EngineReading> readings() const { return {}; }
  // Asks in another way after this refusal at warm-up. False if there is nothing left to try.
  virtual bool ask_otherwise(std::string_view /*refusal*/) { return false; }
  // Why a reply broke off with no reason given, where its last tokens can tell.
  virtual std::optional<std::string> why_cut(std::span<const TokenId> /*reply*/) const {
    return std::nullopt;
  }

  const Connection& connection;
  ModelInfo info;
  std::unique_ptr<ChatTemplate> chat_template;

 protected:
  // A range of -1 means the whole context, but servers refuse it.
  int range_for_the_engine(int range) const { return range < 0 ? info.context : range; }
  // Marks every other dial as missing, except the length limit and stop strings, which we apply ourselves.
  void has_only_dials(std::initializer_list<std::string_view> names);
  // Takes the template from a route, if the model has one, and finds out whether it has a thinking switch.
  void use_template(ChatTemplate::Writer write);
  // The fields of a chat, for that route.
  static Json chat_fields(const TemplateInput& input);
  // Sums each named figure over its labels, from the server's metrics at `path`.
  std::vector<EngineReading> prometheus(
      const std::string& path, std::initializer_list<std::pair<const char*, EngineReading>> wanted) const;
};

// Picks from a server's `list` the model that the address means.
const Json& choose_model(const EngineAddress& address, const Json& list, const char* name_field);

// A top-p of 0 keeps only the favourite. So does this one, which no server refuses.
double top_p_above_zero(const Dials& dials);

double odds_from(const Json& logprob);

// Reads tokens that come as text, with OpenAI's or Ollama's list of log-probabilities or with none.
void hear_text(const HeardVocabulary& vocabulary, const std::string& text, const Json& entries,
               bool reasoning, News& news);

// A server that takes messages reports a call, and not its text. These give that text, in StandInText's
// style.
std::string start_of_call(const Json& name);
std::string end_of_call();

// Each throws if its server has no usable model.
std::unique_ptr<Adapter> adapt_llama_server(const Connection& connection, const Json& props);
std::unique_ptr<Adapter> adapt_llama_router(const Connection& connection, const Progress& progress);
std::unique_ptr<Adapter> adapt_koboldcpp(const Connection& connection, const Json& models);
std::unique_ptr<Adapter> adapt_ollama(const Connection& connection, const Json& tags);
std::unique_ptr<Adapter> adapt_vllm(const Connection& connection, const Json& models);
std::unique_ptr<Adapter> adapt_openai(const Connection& connection, const Json& models);

}  // namespace seeit
