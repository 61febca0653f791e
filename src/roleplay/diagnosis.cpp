#include "roleplay/diagnosis.h"

#include <ranges>

#include "engine/breaker_cache.h"
#include "roleplay/bounded_scores.h"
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
constexpr int kScoresFetched = 1000;
constexpr std::chrono::seconds kTimeForFetching{45};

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
        server_(engine.scores_on_request()),
        findings_(plan.settings.size(),
                  std::vector(server_ != nullptr ? 2 : 1, Findings(engine, names_in(plan.book)))) {}

  bool has_enough() const { return tokens_ >= plan_.tokens || is_out_of_time(); }

  void add(const Rereading& reading) {
    const bool scored_here =
        server_ == nullptr && engine_.every_score() != nullptr && engine_.text_scoring() != nullptr;
    const bool foreign = reading.answer.tokens.empty();
    Tokens tokens =
        scored_here || (server_ != nullptr && foreign) ? read_again(reading) : reading.answer.tokens;
    const int tokens_before = tokens_;
    TokenIds history = reading.answer.prompt_ids;
    std::vector<SamplerState> states(findings_.size());
    std::vector<float> batch;
    for (std::size_t at = 0; at < tokens.size() && !is_out_of_time(); history.push_back(tokens[at++]->id)) {
      // A token that several branches share is evidence only once.
      const Stretch& stretch = std::prev(reading.stretches.upper_bound(static_cast<int>(at)))->second;
      const bool is_new = seen_.emplace(stretch.writer, at).second;
      const std::vector<Dials> settings = settings_for(stretch, at == 0);
      std::vector<std::span<const float>> bounds;
      if (scored_here) {
        const std::size_t vocabulary = engine_.info().vocabulary;
        if (at % kScoredAtOnce == 0) batch = scores_of(std::span(tokens).subspan(at), history);
        bounds = {std::span(batch).subspan(at % kScoredAtOnce * vocabulary, vocabulary)};
      } else if (is_new && can_fetch(history, *tokens[at])) {
        fetch(history, settings, tokens[at]);
        bounds = {fetched_[0], fetched_[1]};
      }
      tokens_ += is_new ? 1 : 0;

      Sighting sighting{reading.answer.id, foreign ? std::nullopt : std::optional<int>(at), "", *tokens[at]};
      for (std::size_t before = at - std::min(at, kLeadInTokens); before < at; ++before)
        sighting.lead_in += tokens[before]->text;
      for (std::size_t setting = 0; setting < findings_.size(); ++setting) {
        const Dials& dials = settings[setting];
        for (std::size_t bound = 0; bound < findings_[setting].size(); ++bound) {
          Findings& findings = findings_[setting][bound];
          // A server keeps Mirostat's limit to itself.
          if (bounds.empty() || (server_ != nullptr && dials.mirostat != 0 && !dials.greedy())) {
            if (is_new)
              findings.add_partly(sighting, reading.answer.hides_funnel() ? Dials{.temperature = 1} : dials);
            continue;
          }
          const auto breakers = breakers_.at(setting).get(dials, engine_.tokenizer());
          const FunnelInput input{.scores = bounds[bound],
                                  .dials = dials,
                                  .history = history,
                                  .prompt_length = reading.answer.prompt_ids.size(),
                                  .breakers = breakers.get(),
                                  .state = states[setting],
                                  .rolls = rolls_for(reading.answer.seed, at)};
          states[setting] = is_new ? findings.add(sighting, input)
                                   : state_after(input, run_funnel(input).p(tokens[at]->id));
        }
      }
    }
    if (tokens_ > tokens_before) ++answers_;
    if (tokens_ > tokens_before && foreign) other_writers_.insert(reading.answer.model.name);
    if (server_ != nullptr && latest_.empty() && !tokens.empty() && can_fetch(history, *tokens.back()))
      latest_ = history;
  }

  Diagnosis finish() {
    // Earlier answers have rewound the server's cache, and the next message should not pay for that.
    if (answers_ > 1 && !latest_.empty()) {
      latest_.pop_back();
      server_->best_scores(latest_, {.count = 1, .true_level = false});
    }
    Diagnosis diagnosis{answers_, tokens_, engine_.info().name, other_writers_, skipped_cfg_};
    for (const std::vector<Findings>& bounds : findings_)
      diagnosis.settings.push_back(agreed(bounds.front().report(), bounds.back().report()));
    return diagnosis;
  }

 private:
  bool is_out_of_time() const { return server_ != nullptr && Clock::now() > start_ + kTimeForFetching; }

  std::vector<Dials> settings_for(const Stretch& stretch, bool is_first) {
    std::vector<Dials> settings;
    for (const std::optional<Dials>& setting : plan_.settings) {
      Dials& dials = settings.emplace_back(setting.value_or(stretch.dials));
      skipped_cfg_ |= std::exchange(dials.cfg_scale, 1) != 1;
      if (server_ != nullptr) dials = dials_as_run(dials, engine_.info());
      if (engine_.every_score() != nullptr && (is_first || !setting))
        require_known_tokens(dials, engine_.info().vocabulary);
    }
    return settings;
  }

  // A piece of a character has an id of our own making, which a server cannot be asked about.
  bool can_fetch(const TokenIds& history, const Token& token) const {
    return server_ != nullptr && std::max(token.id, std::ranges::max(history)) < engine_.info().vocabulary;
  }

  // A token that has no odds yet gets them here.
  void fetch(const TokenIds& history, std::span<const Dials> settings, std::shared_ptr<const Token>& token) {
    const int vocabulary = engine_.info().vocabulary;
    // The first fetch of all also brings every token's text. Top-n-sigma rests on the whole tail.
    const bool all = fetched_[0].empty() || std::ranges::any_of(settings, &Dials::top_n_sigma);
    ScoresWanted wanted{
        all ? vocabulary : kScoresFetched,
        std::ranges::any_of(settings, [](const Dials& dials) { return dials.repeat_penalty != 1; })};
    BestScores scores = server_->best_scores(history, wanted);
    if (std::ranges::count(scores.best, token->id, &std::pair<TokenId, float>::first) == 0)
      scores = server_->best_scores(history, {vocabulary, wanted.true_level});
    fetched_ = bounds_of(scores, vocabulary);
    if (!token->top.empty() && !std::isnan(token->p)) return;
    const auto guess = [&](TokenId id) {
      return Guess{id, engine_.tokenizer().label(id), std::exp(fetched_[0][id] - scores.total)};
    };
    Token scored = *token;
    static_cast<Guess&>(scored) = guess(token->id);
    scored.top.clear();
    for (const auto& [id, score] : scores.best | std::views::take(kTopGuesses))
      scored.top.push_back(guess(id));
    token = std::make_shared<Token>(std::move(scored));
  }

  // A stored token has none, and another model's text has no tokens of ours, so the model reads it.
  Tokens read_again(const Rereading& reading) const {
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
    if (server_ != nullptr) {
      for (const TokenId id : ids) {
        Token token;
        token.id = id;
        token.text = show_bytes(engine_.tokenizer().bytes(id));
        tokens.push_back(std::make_shared<Token>(std::move(token)));
      }
      return tokens;
    }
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
  ScoresOnRequest* server_;
  std::vector<std::vector<Findings>> findings_;  // For each setting, one for each bound on the scores.
  Clock::time_point start_ = Clock::now();
  std::array<std::vector<float>, 2> fetched_;
  TokenIds latest_;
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
  if (engine.every_score() == nullptr &&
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
    if (!examination.has_enough()) examination.add(reread(session.sent(id), plan.book, engine.info(), asker));
  }
  Diagnosis diagnosis = examination.finish();
  diagnosis.phrases = phrases_in(chat);
  return diagnosis;
}

}  // namespace seeit
