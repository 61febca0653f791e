#include "labs/training_view.h"

#include <cmath>

#include "sampling/funnel.h"
#include "support/word_map.h"
#include "text/unicode.h"
#include "training/toy_text.h"

namespace seeit {
namespace {

using namespace training;

constexpr int kGuesses = 5;
constexpr int kKnobs = 96;
constexpr int kSampleTokens = 30;
constexpr std::size_t kLongestPrompt = 2000;
constexpr std::size_t kShownText = 1500;
constexpr std::size_t kMappedWords = 24;

std::vector<float> scores_after(Trainer& trainer, const TokenIds& tokens) {
  std::vector<float> scores = trainer.odds_after(tokens);
  for (float& score : scores) score = std::log(score);
  return scores;
}

Candidates candidates_after(Trainer& trainer, const TokenIds& tokens) {
  return Candidates(scores_after(trainer, tokens));
}

TokenOdds odds_of(const Trainer& trainer, const Candidates& all, TokenId id) {
  return {id, trainer.corpus().vocabulary.label(id), all.p(id)};
}

std::vector<TokenOdds> best_of(const Trainer& trainer, const Candidates& all) {
  std::vector<TokenOdds> guesses;
  for (const TokenId id : all.best(kGuesses)) guesses.push_back(odds_of(trainer, all, id));
  return guesses;
}

// The dice are the same at every step, so a sample changes only as the weights do. At temperature 0 it is
// a reply, which ends with its line.
std::string write(Trainer& trainer, TokenIds tokens, double temperature) {
  Dials dials;
  dials.temperature = temperature;
  TokenIds written;
  while (written.size() < kSampleTokens) {
    const std::vector<float> scores = scores_after(trainer, tokens);
    const TokenId id =
        run_funnel(
            {.scores = scores, .dials = dials, .rolls = rolls_for(trainer.plan().seed, written.size())})
            .pick;
    if (dials.greedy() && (id == LearnedVocabulary::kEnd || (id == '\n' && !written.empty()))) break;
    tokens.push_back(id);
    written.push_back(id);
  }
  return show_bytes(trainer.corpus().vocabulary.decode(written));
}

// Once the model has been taught to answer, a text goes between the marks of a chat.
TokenIds asking(const Trainer& trainer, std::string_view text) {
  TokenIds ids = trainer.corpus().vocabulary.encode(text);
  if (!trainer.chats()) return ids;
  ids.insert(ids.begin(), LearnedVocabulary::kQuestion);
  ids.push_back(LearnedVocabulary::kAnswer);
  return ids;
}

// The knobs are spread evenly over the whole model, leaving out the norms' gains, which are all near 1.
std::vector<float> knobs_of(Trainer& trainer) {
  std::vector<float> knobs;
  const Parameters weights = trainer.weights();
  for (const Parameters::Layer& layer : weights.layers) {
    for (const Grid& grid : {layer.query, layer.key, layer.value, layer.gate, layer.up, layer.down}) {
      for (int at = 0; at < kKnobs / kLayers / 6; ++at) knobs.push_back(grid(7 * at, 5 * at));
    }
  }
  return knobs;
}

std::vector<std::pair<TokenId, std::string_view>> words_to_map(const Trainer& trainer) {
  const Corpus& corpus = trainer.corpus();
  std::vector<std::pair<TokenId, std::string_view>> words;
  if (!trainer.plan().text.own) {
    for (const auto& [group, members] : toy_word_groups()) {
      for (const std::string_view word : members)
        words.emplace_back(corpus.vocabulary.encode(fmt::format(" {}", word)).at(0), group);
    }
    return words;
  }
  std::vector<float> uses(corpus.vocabulary.size());
  for (const TokenIds& line : corpus.lines.seen) {
    for (const TokenId id : line) uses[id] += id > LearnedVocabulary::kEnd ? 1 : 0;
  }
  for (const TokenId id : Candidates(uses).best(kMappedWords)) {
    if (uses[id] > 0) words.emplace_back(id, "");
  }
  return words;
}

std::vector<MappedWord> map_words(Trainer& trainer) {
  const Grid embeddings = trainer.weights().embeddings;
  std::vector<MappedWord> words;
  std::vector<std::vector<float>> rows;
  for (const auto& [id, group] : words_to_map(trainer)) {
    words.push_back({trainer.corpus().vocabulary.label(id), std::string(group)});
    rows.emplace_back(embeddings.row(id).begin(), embeddings.row(id).end());
  }
  for (std::size_t at = 0; const auto& [x, y] : map_of(rows)) {
    words[at].x = x;
    words[at++].y = y;
  }
  return words;
}

// The example is the last word of the batch's first line.
Nudge take_step_slowly(Trainer& trainer) {
  const State before = trainer.now;
  trainer.take_step();
  const Batch& batch = trainer.batches()[0];
  const auto is_end = [](TokenId id) { return id == '\n' || id == LearnedVocabulary::kEnd; };
  const auto line_end = std::find_if(batch.next.begin(), batch.next.begin() + kWindow, is_end);
  const auto at = std::max<std::ptrdiff_t>(line_end - batch.next.begin() - 2, 0);
  const TokenIds start(batch.tokens.begin(), batch.tokens.begin() + at + 1);
  const double p_after = trainer.odds_after(start)[batch.next[at]];

  State after = std::exchange(trainer.now, before);
  const Candidates guessed = candidates_after(trainer, start);
  Nudge nudge{show_bytes(trainer.corpus().vocabulary.decode(start)),
              odds_of(trainer, guessed, batch.next[at]), best_of(trainer, guessed), knobs_of(trainer),
              p_after};
  trainer.now = std::move(after);
  return nudge;
}

// Weights this large overflow when they are multiplied.
bool has_numbers(const Trainer& trainer) {
  return std::ranges::all_of(trainer.now.weights, [](float weight) { return std::abs(weight) < 1e4F; });
}

}  // namespace

Task<TrainingView> look_at_training(TrainingRun& run, const TrainingLook& look) {
  if (std::max(look.prompt.size(), look.question.size()) > kLongestPrompt)
    throw Error("A prompt here has at most {} bytes.", kLongestPrompt);
  Trainer& trainer = run.trainer();
  const LearnedVocabulary& vocabulary = trainer.corpus().vocabulary;
  co_await run.wind_to(look.step);

  TrainingView view{.step = trainer.now.step,
                    .last_step = trainer.last_step(),
                    .chats = trainer.chats(),
                    .weights = trainer.now.weights.size(),
                    .vocabulary = vocabulary.size(),
                    .notice = trainer.corpus().notice,
                    .text_start = std::string(whole_characters(trainer.corpus().text, kShownText)),
                    .knobs = knobs_of(trainer)};
  for (const LossPoint& point : run.losses()) {
    if (point.step > view.step) break;
    view.losses.push_back(point);
    view.blown_up =
        view.blown_up || (point.step <= trainer.plan().steps && !(point.seen <= run.losses()[0].seen));
  }
  if (!has_numbers(trainer)) co_return view;

  if (look.slowly && look.step > 0) {
    co_await run.wind_to(look.step - 1);
    view.nudge = take_step_slowly(trainer);
  }
  view.sample = write(trainer, {view.chats ? LearnedVocabulary::kQuestion : '\n'}, 1);
  if (!look.prompt.empty())
    view.guesses = best_of(trainer, candidates_after(trainer, vocabulary.encode(look.prompt)));
  if (!look.question.empty()) view.reply = write(trainer, asking(trainer, look.question), 0);
  if (!trainer.plan().text.own) {
    const Candidates cities =
        candidates_after(trainer, asking(trainer, view.chats ? kDisputedQuestion : kDisputed));
    for (const std::string_view city : kRightAndWrong)
      view.disputed.push_back(odds_of(trainer, cities, vocabulary.encode(city).at(0)));
  }
  view.map = map_words(trainer);
  co_return view;
}

}  // namespace seeit
