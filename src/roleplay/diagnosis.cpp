#include "roleplay/diagnosis.h"

#include <ranges>

#include "engine/breaker_cache.h"
#include "roleplay/phrases.h"
#include "sampling/dials_json.h"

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

// An answer as the loaded model is to read it again.
struct Rereading {
  Answer answer;  // If another model wrote it, it has no tokens, and its prompt is this model's.
  std::string text;
  std::map<int, Stretch> stretches;
};

// An imported answer has no book of its own, and gets `book`.
Rereading reread(Sent sent, Asking book, const ModelInfo& info, const Asker& asker) {
  std::string text = sent.answer.ending_so_far(Stop::kCut).text;
  Answer& answer = sent.answer;
  if (answer.model.same_weights(id_of(info)))
    return {std::move(answer), std::move(text), std::move(sent.stretches)};
  answer.tokens.clear();
  book.question.text = answer.question.text;
  book.parent = answer.parent;
  book.setup.context = std::min(book.setup.context.value_or(info.context), info.context);
  answer.prompt_ids = answer.is_imported()
                          ? asker.count(book, asker.counter().count_roughly(text) + 1).prompt.ids
                          : prompt_for(sent.book, sent.book.window, asker.counter().model()).ids;
  const Stretch whole{answer.id, answer.dials};
  return {std::move(answer), std::move(text), {{0, whole}}};
}

// Runs each setting's funnel at every token of some answers. Read add() first.
class Examination {
 public:
  Examination(Engine& engine, const DiagnosisPlan& plan)
      : engine_(engine),
        plan_(plan),
        findings_(plan.settings.size(), Findings(engine, names_in(plan.book))) {}

  int tokens() const { return tokens_; }

  void add(const Rereading& reading) {
    const bool every_score = engine_.every_score() != nullptr && engine_.text_scoring() != nullptr;
    const bool foreign = reading.answer.tokens.empty();
    const Tokens tokens = every_score ? with_kept_positions(reading) : reading.answer.tokens;
    if (foreign && !tokens.empty()) other_writers_.insert(reading.answer.model.name);
    const int tokens_before = tokens_;
    TokenIds history = reading.answer.prompt_ids;
    std::vector<SamplerState> states(findings_.size());
    std::vector<float> scores;
    for (std::size_t at = 0; at < tokens.size(); history.push_back(tokens[at++]->id)) {
      if (every_score && at % kScoredAtOnce == 0) scores = scores_of(std::span(tokens).subspan(at), history);
      Sighting sighting{reading.answer.id, foreign ? std::nullopt : std::optional<int>(at), "", *tokens[at]};
      for (std::size_t before = at - std::min(at, kLeadInTokens); before < at; ++before)
        sighting.lead_in += tokens[before]->text;
      // A token that several branches share is evidence only once.
      const Stretch& stretch = std::prev(reading.stretches.upper_bound(static_cast<int>(at)))->second;
      const bool is_new = seen_.emplace(stretch.writer, at).second;
      tokens_ += is_new ? 1 : 0;

      for (std::size_t setting = 0; setting < findings_.size(); ++setting) {
        Dials dials = plan_.settings[setting].value_or(stretch.dials);
        skipped_cfg_ |= std::exchange(dials.cfg_scale, 1) != 1;
        if (!every_score) {
          if (is_new) findings_[setting].add_partly(sighting, dials);
          continue;
        }
        const std::size_t vocabulary = engine_.info().vocabulary;
        if (at == 0 || plan_.settings[setting] == std::nullopt)
          require_known_tokens(dials, static_cast<int>(vocabulary));
        const auto breakers = breakers_.at(setting).get(dials, engine_.tokenizer());
        const FunnelInput input{
            .scores = std::span(scores).subspan(at % kScoredAtOnce * vocabulary, vocabulary),
            .dials = dials,
            .history = history,
            .prompt_length = reading.answer.prompt_ids.size(),
            .breakers = breakers.get(),
            .state = states[setting],
            .rolls = rolls_for(reading.answer.seed, at)};
        states[setting] = is_new ? findings_[setting].add(sighting, input)
                                 : state_after(input, run_funnel(input).p(tokens[at]->id));
      }
    }
    if (tokens_ > tokens_before) ++answers_;
  }

  Diagnosis result() const {
    Diagnosis diagnosis{answers_, tokens_, engine_.info().name, other_writers_, skipped_cfg_};
    for (const Findings& findings : findings_) diagnosis.settings.push_back(findings.report());
    return diagnosis;
  }

 private:
  // A stored token has none, and another model's text has no tokens of ours, so the model reads it.
  Tokens with_kept_positions(const Rereading& reading) const {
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
  std::set<std::pair<AnswerId, std::size_t>> seen_;
  int answers_ = 0;
  int tokens_ = 0;
  bool skipped_cfg_ = false;
};

std::vector<RepeatedPhrase> phrases_in(std::span<const SaidAnswer> chat) {
  std::vector<std::string> texts;
  for (const SaidAnswer& answer : chat) texts.push_back(answer.text);
  std::vector<RepeatedPhrase> phrases;
  for (const Phrase& phrase : repeated_phrases(texts, kPhrases)) {
    phrases.push_back({phrase.text, phrase.count});
    for (const std::size_t index : phrase.texts) phrases.back().answers.push_back(chat[index].id);
  }
  return phrases;
}

}  // namespace

Diagnosis diagnose(Engine& engine, Session& session, const Asker& asker, const DiagnosisPlan& plan) {
  if (plan.settings.empty() || plan.settings.size() > kMaxSettings)
    throw Error("Give 1 to {} settings.", kMaxSettings);
  const Abilities& can = engine.info().abilities;
  if (engine.text_scoring() == nullptr &&
      std::ranges::any_of(plan.settings, [](const auto& dials) { return dials.has_value(); }))
    throw Error(
        "Scoring a text under other dials needs every token's score all along it, and {} reports only its "
        "best guesses there.",
        can.label);

  const std::vector<SaidAnswer> chat = session.said_down_to(plan.last, kAnswersSearchedForPhrases);
  std::vector<AnswerId> latest_first;
  for (const SaidAnswer& answer : chat | std::views::reverse) {
    latest_first.push_back(answer.id);
    latest_first.insert(latest_first.end(), answer.other_versions.rbegin(), answer.other_versions.rend());
  }
  Examination examination(engine, plan);
  for (const AnswerId id : latest_first | std::views::take(kMostAnswers)) {
    if (examination.tokens() < plan.tokens)
      examination.add(reread(session.sent(id), plan.book, engine.info(), asker));
  }
  Diagnosis diagnosis = examination.result();
  diagnosis.phrases = phrases_in(chat);
  return diagnosis;
}

}  // namespace seeit
