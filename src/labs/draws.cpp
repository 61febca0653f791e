#include "labs/draws.h"

#include <algorithm>
#include <map>

#include "engine/complete.h"
#include "inspect/tally.h"

#include "support/or_else.h"

namespace seeit {
namespace {

constexpr int kTokensToJudgeBy = 4;
constexpr std::size_t kAskedOfAServerAtOnce = 16;

Task<VerdictTotals> judge_all(Engine& engine, const TokenIds& history, const AnswerKey& key,
                              std::vector<DrawnToken>& groups) {
  const Abilities& abilities = engine.info().abilities;
  const auto is_a_piece = [&](const DrawnToken& token) {
    return !abilities.whole_vocabulary && token.text != engine.tokenizer().bytes(token.id);
  };
  std::map<Verdict, int> totals;
  std::vector<DrawnToken*> to_judge;
  for (DrawnToken& group : groups) {
    // A server that is sent text cannot be sent half of a character.
    if (is_a_piece(group) && (!abilities.own_tokens || engine.tokenizer().bytes(group.id).empty())) {
      group.judgement = {group.text, Verdict::kUnjudged};
      totals[Verdict::kUnjudged] += group.count;
    } else {
      to_judge.push_back(&group);
    }
  }

  // Many are asked before one is awaited, so that they share passes.
  const std::size_t at_once = abilities.costs_requests ? kAskedOfAServerAtOnce : to_judge.size();
  std::vector<PendingCompletion> ways_on;
  for (std::size_t place = 0; place < to_judge.size(); ++place) {
    while (ways_on.size() < std::min(to_judge.size(), place + at_once)) {
      const TokenId first = to_judge[ways_on.size()]->id;
      ways_on.emplace_back(
          engine, Request{.prompt = history, .dials = {.max_tokens = kTokensToJudgeBy}, .forced = {first}});
    }
    // Older builds of llama-server fail an answer that starts in the middle of a character.
    const auto unless_a_piece = [&](const std::exception&) {
      if (!is_a_piece(*to_judge[place])) throw;
      return Completion{.ending = {.stop = Stop::kError, .text = to_judge[place]->text}};
    };
    const Ending ending = (co_await OrElse(ways_on[place].get(), unless_a_piece)).ending;
    const Verdict verdict = ending.stop == Stop::kError ? Verdict::kUnjudged : key.judge(ending.text);
    to_judge[place]->judgement = {ending.text, verdict};
    totals[verdict] += to_judge[place]->count;
  }
  co_return {totals[Verdict::kRight], totals[Verdict::kWrong], totals[Verdict::kJunk],
             totals[Verdict::kUnjudged]};
}

}  // namespace

Task<Draws> draw_and_judge(Engine& engine, const Replay& replay, int samples, std::uint32_t seed,
                           const AnswerKey& key) {
  if (samples < 1 || samples > TallyPlan::kMaxSamples)
    throw Error("Draw 1 to {} samples.", TallyPlan::kMaxSamples);
  const SampleCounts counts = co_await draw_next_tokens(replay, samples, seed);
  Draws draws{.samples = samples, .seed = seed};
  for (const auto& [ids, count, p] : counts.drawn())
    draws.groups.push_back({ids[0], engine.tokenizer().label(ids[0]), count, p});
  if (!key.right.empty()) draws.totals = co_await judge_all(engine, replay.history, key, draws.groups);
  co_return draws;
}

}  // namespace seeit
