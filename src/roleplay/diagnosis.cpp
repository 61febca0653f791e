#include "roleplay/diagnosis.h"

#include <ranges>

#include "engine/breaker_cache.h"
#include "roleplay/phrases.h"
#include "roleplay/scores_along.h"
#include "sampling/dials_json.h"
#include "support/or_else.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxSettings = 3;
constexpr std::size_t kMostAnswers = 40;
constexpr std::size_t kAnswersSearchedForPhrases = 300;
constexpr std::size_t kPhrases = 8;
constexpr std::size_t kLeadInTokens = 6;
constexpr std::chrono::seconds kTimeForFetching{45};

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

Task<bool> is_by_the_loaded_model(const Answer& answer, const ModelInfo& info, Asker& asker) {
  bool confirmed = true;
  co_await OrElse(asker.confirm_writer(answer.id),
                  [&confirmed](const std::exception&) { confirmed = false; });
  co_return confirmed&& answer.model.may_be(variant_of(info));
}

// An imported answer has no book of its own, and gets `book`.
Task<Rereading> reread(Sent sent, Asking book, const ModelInfo& info, Asker& asker) {
  std::string text = sent.answer.ending_so_far(Stop::kCut).text;
  Answer& answer = sent.answer;
  if (co_await is_by_the_loaded_model(answer, info, asker))
    co_return {std::move(answer), std::move(text), std::move(sent.stretches)};
  answer.tokens.clear();
  book.question.text = answer.question.text;
  book.parent = answer.parent;
  book.setup.context = std::min(book.setup.context.value_or(info.context), info.context);
  answer.prompt_ids = answer.is_imported()
                          ? asker.count(book, asker.counter().count_roughly(text) + 1).prompt.ids
                          : prompt_for(sent.book, sent.book.window, asker.counter().model()).ids;
  const Stretch whole{answer.id, answer.dials};
  co_return {std::move(answer), std::move(text), {{0, whole}}};
}

// Runs each setting's funnel at every token of some answers. Read add() first.
class Examination {
 public:
  Examination(Engine& engine, const DiagnosisPlan& plan)
      : engine_(engine),
        plan_(plan),
        scores_(engine),
        findings_(plan.settings.size(),
                  std::vector(scores_.bounds(), Findings(engine, names_in(plan.book)))) {}

  bool has_enough() const { return tokens_ >= plan_.tokens || is_out_of_time(); }

  Task<> add(const Rereading& reading) {
    const Answer& answer = reading.answer;
    const bool foreign = answer.tokens.empty();
    co_await scores_.open(answer, reading.text);
    const std::vector<Token>& tokens = scores_.tokens();
    const int tokens_before = tokens_;
    TokenIds history = answer.prompt_ids;
    states_.assign(findings_.size(), {});
    for (std::size_t at = 0; at < tokens.size() && !is_out_of_time(); history.push_back(tokens[at++].id)) {
      // A token that several branches share is evidence only once, but it still moves the sampler's state.
      const Stretch& stretch = std::prev(reading.stretches.upper_bound(static_cast<int>(at)))->second;
      // Where a format or a ban had a hand in the pick, the other dials are not to blame.
      const bool is_new =
          seen_.emplace(stretch.writer, at).second &&
          (foreign || (answer.tokens[at]->unfit.empty() && answer.tokens[at]->struck.empty()));
      if (!is_new && !engine_.reads().has_cheap_scores()) continue;
      const std::vector<Dials> settings = settings_for(stretch, at == 0);
      const ScoresAlong::Bounds bounds = co_await scores_.at(at, history, settings);

      Sighting sighting{answer.id, foreign ? std::nullopt : std::optional<int>(at), "", tokens[at]};
      for (std::size_t before = at - std::min(at, kLeadInTokens); before < at; ++before)
        sighting.lead_in += tokens[before].text;
      for (std::size_t setting = 0; setting < settings.size(); ++setting)
        weigh({answer, history, sighting, bounds, is_new}, setting, settings[setting]);
      tokens_ += is_new ? 1 : 0;
      Job::report(std::min(1.0, 1.0 * tokens_ / plan_.tokens));
      co_await Job::give_way();
    }
    if (tokens_ == tokens_before) co_return;
    ++answers_;
    if (foreign) other_writers_.insert(answer.model.name_beside(variant_of(engine_.info())));
  }

  Task<Diagnosis> finish() {
    if (answers_ > 1) co_await scores_.restore_cache();
    Diagnosis diagnosis{answers_, tokens_, engine_.info().name, other_writers_, skipped_cfg_};
    for (const std::vector<Findings>& bounds : findings_)
      diagnosis.settings.push_back(agreed(bounds.front().report(), bounds.back().report()));
    co_return diagnosis;
  }

 private:
  struct Place {
    const Answer& answer;
    const TokenIds& history;
    const Sighting& sighting;
    const ScoresAlong::Bounds& bounds;
    bool is_new;
  };

  bool is_out_of_time() const {
    return engine_.reads().has_slow_scores() && Clock::now() > start_ + kTimeForFetching;
  }

  std::vector<Dials> settings_for(const Stretch& stretch, bool is_first) {
    std::vector<Dials> settings;
    for (const std::optional<Dials>& setting : plan_.settings) {
      Dials& dials = settings.emplace_back(setting.value_or(stretch.dials));
      skipped_cfg_ |= std::exchange(dials.cfg_scale, 1) != 1;
      if (!engine_.reads().has_scores()) continue;
      dials = dials_as_run(dials, engine_.info());
      if (is_first || !setting) require_known_tokens(dials, engine_.info().vocabulary);
    }
    return settings;
  }

  void weigh(const Place& place, std::size_t setting, const Dials& dials) {
    const auto& [answer, history, sighting, bounds, is_new] = place;
    // A server keeps its sampler's state to itself.
    const bool has_state = (dials.mirostat != 0 || dials.adaptive_target >= 0) && !dials.greedy();
    if (bounds.empty() || (engine_.info().abilities.own_sampler && has_state)) {
      for (Findings& findings : findings_[setting])
        findings.add_partly(sighting, answer.hides_funnel() ? Dials{.temperature = 1} : dials);
      return;
    }
    const auto breakers = breakers_.at(setting).get(dials, engine_.tokenizer());
    for (std::size_t bound = 0; bound < bounds.size(); ++bound) {
      const FunnelInput input{.scores = bounds[bound],
                              .dials = dials,
                              .history = history,
                              .prompt_length = answer.prompt_ids.size(),
                              .breakers = breakers.get(),
                              .state = states_[setting],
                              .rolls = rolls_for(answer.seed, history.size() - answer.prompt_ids.size())};
      states_[setting] = is_new ? findings_[setting][bound].add(sighting, input)
                                : state_after(input, run_funnel(input), sighting.token.id);
    }
  }

  Engine& engine_;
  const DiagnosisPlan& plan_;
  ScoresAlong scores_;
  std::vector<std::vector<Findings>> findings_;  // For each setting, one for each bound on the scores.
  std::vector<SamplerState> states_;             // For each setting.
  Clock::time_point start_ = Clock::now();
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

Task<Diagnosis> diagnose(Engine& engine, Session& session, Asker& asker, const DiagnosisPlan& plan) {
  if (plan.settings.empty() || plan.settings.size() > kMaxSettings)
    throw Error("Give 1 to {} settings.", kMaxSettings);
  const Abilities& can = engine.info().abilities;
  if (!can.reads.has_scores() &&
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
    if (!examination.has_enough())
      co_await examination.add(co_await reread(session.sent(id), plan.book, engine.info(), asker));
  }
  Diagnosis diagnosis = co_await examination.finish();
  diagnosis.phrases = phrases_in(chat);
  co_return diagnosis;
}

}  // namespace seeit
