#include "wall/roleplay/diagnosis.h"

#include <ranges>

#include "engine/breaker_cache.h"
#include "sampling/dials_json.h"
#include "wall/roleplay/findings.h"
#include "wall/roleplay/phrases.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxSettings = 3;
constexpr std::size_t kMostAnswers = 40;
constexpr std::size_t kAnswersSearchedForPhrases = 300;
constexpr std::size_t kPhrases = 8;
constexpr std::size_t kLeadInTokens = 6;
constexpr std::size_t kScoredAtOnce = 24;

using Tokens = std::vector<std::shared_ptr<const Token>>;

std::vector<std::string> names_in(const Asking& book) {
  std::vector<std::string> names;
  for (const auto& file : book.cast) {
    if (const auto* card = std::get_if<Card>(&file->content)) names.push_back(card->called());
  }
  if (book.setup.play) names.push_back(book.setup.play->user);
  return names;
}

// Read add() first.
class Diagnosis {
 public:
  Diagnosis(Engine& engine, const DiagnosisPlan& plan)
      : engine_(engine),
        plan_(plan),
        findings_(plan.settings.size(), Findings(engine, names_in(plan.book))) {}

  int tokens() const { return tokens_; }

  void add(const Wall::Rereading& reading) {
    const bool every_score = engine_.every_score() != nullptr && engine_.text_scoring() != nullptr;
    const bool foreign = reading.answer.tokens.empty();
    const Tokens tokens = every_score ? with_kept_positions(reading) : reading.answer.tokens;
    if (foreign && !tokens.empty()) other_writers_.insert(reading.writer);
    if (!tokens.empty()) ++answers_;
    TokenIds history = reading.answer.prompt_ids;
    std::vector<SamplerState> states(findings_.size());
    std::vector<float> scores;
    for (std::size_t at = 0; at < tokens.size(); history.push_back(tokens[at++]->id), ++tokens_) {
      if (every_score && at % kScoredAtOnce == 0) scores = scores_of(std::span(tokens).subspan(at), history);
      Sighting sighting{reading.answer.id, foreign ? std::nullopt : std::optional<int>(at), "", *tokens[at]};
      for (std::size_t before = at - std::min(at, kLeadInTokens); before < at; ++before)
        sighting.lead_in += tokens[before]->text;

      for (std::size_t setting = 0; setting < findings_.size(); ++setting) {
        Dials dials = plan_.settings[setting].value_or(
            std::prev(reading.dials.upper_bound(static_cast<int>(at)))->second);
        skipped_cfg_ |= std::exchange(dials.cfg_scale, 1) != 1;
        if (!every_score) {
          findings_[setting].add_partly(sighting, dials);
          continue;
        }
        const std::size_t vocabulary = engine_.info().vocabulary;
        if (at == 0 || plan_.settings[setting] == std::nullopt)
          require_known_tokens(dials, static_cast<int>(vocabulary));
        const auto breakers = breakers_.at(setting).get(dials, engine_.tokenizer());
        states[setting] = findings_[setting].add(
            sighting, {.scores = std::span(scores).subspan(at % kScoredAtOnce * vocabulary, vocabulary),
                       .dials = dials,
                       .history = history,
                       .prompt_length = reading.answer.prompt_ids.size(),
                       .breakers = breakers.get(),
                       .state = states[setting],
                       .rolls = rolls_for(reading.answer.seed, at)});
      }
    }
  }

  Json describe() const {
    Json json = {{"answers", answers_},
                 {"tokens", tokens_},
                 {"scored_by", engine_.info().name},
                 {"other_writers", other_writers_},
                 {"skipped_cfg", skipped_cfg_}};
    for (const Findings& findings : findings_) json["settings"].push_back(findings.describe());
    return json;
  }

 private:
  // A stored token has none, and another model's text has no tokens of ours, so the model reads it.
  Tokens with_kept_positions(const Wall::Rereading& reading) const {
    const Answer& answer = reading.answer;
    if (!answer.tokens.empty() &&
        std::ranges::all_of(answer.tokens, [](const auto& token) { return token->kept != nullptr; }))
      return answer.tokens;
    TokenIds ids = answer.tokens.empty() ? engine_.tokenizer().encode_plain(reading.text)
                                         : answer.written_ids(answer.tokens.size());
    const std::ptrdiff_t room = std::min<std::ptrdiff_t>(
        engine_.info().context - std::ssize(answer.prompt_ids), DiagnosisPlan::kMaxTokens);
    ids.resize(std::clamp<std::ptrdiff_t>(room, 0, std::ssize(ids)));
    if (ids.empty()) return {};
    Tokens tokens;
    for (Token& token :
         engine_.text_scoring()->score_text(answer.prompt_ids, ids, TextScoring::Urgency::kBackground))
      tokens.push_back(std::make_shared<Token>(std::move(token)));
    return tokens;
  }

  std::vector<float> scores_of(std::span<const std::shared_ptr<const Token>> tokens, TokenIds text) const {
    std::vector<Position> positions;
    text.reserve(text.size() + kScoredAtOnce);  // The positions point into it, so it must not move.
    for (const auto& token : tokens | std::views::take(kScoredAtOnce)) {
      positions.push_back({text, token->kept});
      text.push_back(token->id);
    }
    return engine_.every_score()->scores_at(positions);
  }

  Engine& engine_;
  const DiagnosisPlan& plan_;
  std::vector<Findings> findings_;
  std::array<BreakerCache, kMaxSettings> breakers_;
  std::set<std::string> other_writers_;
  int answers_ = 0;
  int tokens_ = 0;
  bool skipped_cfg_ = false;
};

Json describe_phrases(std::span<const std::pair<AnswerId, std::string>> answers) {
  std::vector<std::string> texts;
  for (const auto& [id, text] : answers) texts.push_back(text);
  Json list = Json::array();
  for (const Phrase& phrase : repeated_phrases(texts, kPhrases)) {
    Json& ids = list.emplace_back(Json{{"text", phrase.text}, {"count", phrase.count}})["answers"];
    for (const std::size_t index : phrase.texts) ids.push_back(answers[index].first);
  }
  return list;
}

}  // namespace

Json diagnose(Wall& wall, const DiagnosisPlan& plan) {
  if (plan.settings.empty() || plan.settings.size() > kMaxSettings)
    throw Error("Give 1 to {} settings.", kMaxSettings);
  const Abilities& can = wall.engine().info().abilities;
  if (wall.engine().every_score() == nullptr &&
      std::ranges::any_of(plan.settings, [](const auto& dials) { return dials.has_value(); }))
    throw Error(
        "Scoring a text under other dials needs every token's score, and {} reports only its best guesses.",
        can.label);

  const auto chat = wall.said_down_to(plan.last, kAnswersSearchedForPhrases);
  Diagnosis diagnosis(wall.engine(), plan);
  for (const auto& [id, text] : chat | std::views::reverse | std::views::take(kMostAnswers)) {
    if (diagnosis.tokens() < plan.tokens) diagnosis.add(wall.reread(id, plan.book));
  }
  Json json = diagnosis.describe();
  json["phrases"] = describe_phrases(chat);
  return json;
}

}  // namespace seeit
