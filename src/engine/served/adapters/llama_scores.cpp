// llama-server lists every token's log-odds, which are the scores less one unknown constant. The repeat
// penalty divides a score, so that constant matters, and one more request measures it.
#include "engine/served/adapters/llama_scores.h"

#include <boost/container/small_vector.hpp>
#include <boost/describe/class.hpp>
#include <boost/json/parse_into.hpp>
#include <cmath>
#include <sstream>

namespace seeit {
namespace {

// Below this a float's odds are 0, and the server reports the lowest number there is.
constexpr double kLeastLogOdds = -104;

struct Listed {
  TokenId id = 0;
  boost::container::small_vector<std::uint8_t, 16> bytes;  // A special token has none.
  double logprob = 0;
};
BOOST_DESCRIBE_STRUCT(Listed, (), (id, bytes, logprob))

Error unusable() {
  return Error("This llama-server did not report every token's score.");
}

// The reply has some 100 bytes for each token, so its list is read straight into structs, with no tree.
// The reader starts at that list, since Boost 1.90's cannot skip the other lists around it.
std::vector<Listed> list_in(std::string_view reply, int size) {
  constexpr std::string_view kKey = R"("top_logprobs":)";
  const std::size_t key = reply.find(kKey);
  if (key == std::string_view::npos) throw unusable();
  reply.remove_prefix(key + kKey.size());
  std::vector<Listed> listed;
  listed.reserve(size);
  boost::json::parser_for<std::vector<Listed>> reader(boost::json::parse_options(), &listed);
  boost::system::error_code failure;
  reader.write_some(false, reply.data(), reply.size(), failure);
  if (failure) throw unusable();
  return listed;
}

class Fetch {
 public:
  Fetch(const Adapter& server, const std::string& model, const TokenIds& tokens)
      : server_(server), model_(model), tokens_(tokens) {}

  BestScores scores(ScoresWanted wanted, std::once_flag& texts_heard) const {
    const Dials dials = picking_a_letter();
    const bool all = wanted.count >= server_.info.vocabulary;
    // A batch's arithmetic differs a little from a single token's. With the prompt cached first, both of the
    // requests that count run the last token alone, as writing does.
    if (all) ask(dials, {{"n_probs", 0}});
    const std::vector<Listed> listed = list_best(dials, std::min(wanted.count, server_.info.vocabulary));
    if (all) std::call_once(texts_heard, [&] { hear(listed); });
    BestScores scores;
    if (wanted.true_level) {
      const Listed& gauge = likeliest_plain(listed);
      scores.total = score_of(gauge.id) - gauge.logprob;
    }
    scores.best.reserve(listed.size());
    for (const Listed& token : listed)
      scores.best.emplace_back(token.id, std::max(token.logprob, kLeastLogOdds) + scores.total);
    return scores;
  }

 private:
  std::string ask(Dials dials, const Json& fields) const {
    dials.max_tokens = 1;
    auto [path, body] = server_.request({.tokens = tokens_, .dials = std::move(dials)});
    body.update({{"stream", false}, {"return_progress", false}, {"backend_sampling", false}});
    body.update(fields);
    return server_.connection.post_and_wait(path, body);
  }

  // The request fails, or has no odds, if the pick is part of a character. A bias does not show in the odds.
  Dials picking_a_letter() const {
    return {.logit_bias = {{server_.vocabulary().encode_plain("a").at(0), 1000}}};
  }

  std::vector<Listed> list_best(const Dials& dials, int count) const {
    std::vector<Listed> listed = list_in(ask(dials, {{"n_probs", count}}), count);
    const auto is_known = [&](const Listed& token) {
      return token.id >= 0 && token.id < server_.info.vocabulary;
    };
    if (std::ssize(listed) != count || !std::ranges::all_of(listed, is_known)) throw unusable();
    return listed;
  }

  // Special tokens are spelt out in one request, a line each, since some models have thousands.
  void hear(std::span<const Listed> listed) const {
    const HeardVocabulary& vocabulary = server_.vocabulary();
    TokenIds special;
    TokenId line_break = 0;
    for (const Listed& token : listed) {
      const std::string bytes(token.bytes.begin(), token.bytes.end());
      if (bytes == "\n") line_break = token.id;
      if (!bytes.empty()) {
        vocabulary.hear(token.id, bytes);
      } else if (!vocabulary.has_heard(token.id)) {
        special.push_back(token.id);
      }
    }
    if (special.empty()) return;
    Json body = {{"model", model_}};
    for (const TokenId id : special) {
      body["tokens"].push_back(id);
      body["tokens"].push_back(line_break);
    }
    const auto lines = field<std::string>(server_.connection.post("/detokenize", body), "content");
    if (std::ranges::count(lines, '\n') != std::ssize(special)) throw unusable();
    std::istringstream reader(lines);
    std::string line;
    for (const TokenId id : special) {
      std::getline(reader, line);
      vocabulary.hear(id, line, true);
    }
  }

  const Listed& likeliest_plain(std::span<const Listed> listed) const {
    const auto found = std::ranges::find_if(listed, [&](const Listed& token) {
      return token.id != tokens_.back() && !token.bytes.empty() && std::ranges::max(token.bytes) < 0x80;
    });
    if (found == listed.end()) throw unusable();
    return *found;
  }

  // A vast bias, divided by a vast penalty, pins the prompt's last token to a known score, whatever its own.
  // The odds of `id` against it then give the score of `id`.
  double score_of(TokenId id) const {
    constexpr double kPinned = 1024;
    constexpr double kPenalty = 1 << 20;
    constexpr double kLift = 1536;       // It makes `id` the pick, and leaves all others far behind both.
    constexpr double kTemperature = 16;  // It keeps the lesser odds within a float's range.
    const TokenId last = tokens_.back();
    Dials dials;
    dials.temperature = kTemperature;
    dials.repeat_penalty = kPenalty;
    dials.repeat_last_n = 1;
    dials.logit_bias = {{last, kPinned * kPenalty}, {id, kLift}};
    const Json reply = parse_json(ask(dials, {{"n_probs", 2}, {"post_sampling_probs", true}}), "The reply");
    std::map<TokenId, double> odds;
    for (const Json& position : list_field(reply, "completion_probabilities")) {
      for (const Json& guess : list_field(position, "top_probs"))
        odds[field<TokenId>(guess, "id")] = field<double>(guess, "prob");
    }
    const double score = kTemperature * std::log(odds[id] / odds[last]) + kPinned - kLift;
    if (!std::isfinite(score)) throw unusable();
    return score;
  }

  const Adapter& server_;
  const std::string& model_;
  const TokenIds& tokens_;
};

}  // namespace

BestScores fetch_llama_scores(const Adapter& server, const std::string& model, const TokenIds& tokens,
                              ScoresWanted wanted, std::once_flag& texts_heard) {
  return Fetch(server, model, tokens).scores(wanted, texts_heard);
}

}  // namespace seeit
