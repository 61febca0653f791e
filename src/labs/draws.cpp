#include "labs/draws.h"

#include <algorithm>
#include <map>

#include "engine/complete.h"
#include "inspect/tally.h"
#include "sampling/funnel.h"
#include "text/regex.h"

namespace seeit {
namespace {

constexpr int kTokensToJudgeBy = 4;

struct Group {
  TokenId id = 0;
  int count = 0;
  PendingCompletion way_on;
};

// Its first sentence, in lower case with one space around each word.
std::string words_in(std::string_view text) {
  static const Regex word(R"([\p{L}\p{M}\p{N}]+)");
  const std::string folded = fold_case(trim(text));
  std::string words = " ";
  for (const std::string_view found :
       word.matches(std::string_view(folded).substr(0, folded.find_first_of(".!?\n"))))
    words.append(found).append(" ");
  return words;
}

std::string_view judge(std::string_view text, const AnswerKey& key) {
  const std::string words = words_in(text);
  const auto earliest = [&](const std::vector<std::string>& answers) {
    std::size_t first = std::string::npos;
    for (const std::string& answer : answers) {
      if (const std::string wanted = words_in(answer); wanted != " ")
        first = std::min(first, words.find(wanted));
    }
    return first;
  };
  const std::size_t right = earliest(key.right);
  const std::size_t wrong = earliest(key.wrong);
  if (wrong < right) return "wrong";
  return right != std::string::npos ? "right" : "junk";
}

}  // namespace

Json draw_and_judge(Engine& engine, const Replay& replay, int samples, std::uint32_t seed,
                    const AnswerKey& key) {
  if (samples < 1 || samples > TallyPlan::kMaxSamples)
    throw Error("Draw 1 to {} samples.", TallyPlan::kMaxSamples);
  FunnelInput input = replay.input();
  std::map<TokenId, int> counts;
  for (int sample = 0; sample < samples; ++sample) {
    input.rolls = rolls_for(seed + sample, replay.history.size() - replay.prompt_length);
    ++counts[run_funnel(input).pick];
  }

  // All are asked before any is awaited, so that they share passes.
  const bool judged = !key.right.empty();
  std::vector<Group> groups;
  groups.reserve(counts.size());
  for (const auto& [id, count] : counts) {
    groups.push_back({id, count});
    if (judged)
      groups.back().way_on = complete(
          engine, {.prompt = replay.history, .dials = {.max_tokens = kTokensToJudgeBy}, .forced = {id}});
  }
  std::ranges::stable_sort(groups, std::greater{}, &Group::count);

  const Funnel funnel = run_funnel(input);
  const ExpectedOdds expected(input, funnel);
  std::map<std::string_view, int> totals = {{"right", 0}, {"wrong", 0}, {"junk", 0}};
  Json list = Json::array();
  for (Group& group : groups) {
    Json& row = list.emplace_back(Json{{"id", group.id},
                                       {"text", engine.tokenizer().label(group.id)},
                                       {"count", group.count},
                                       {"p", expected.p(group.id)}});
    if (!judged) continue;
    const std::string text = group.way_on.get().ending.text;
    const std::string_view verdict = judge(text, key);
    totals[verdict] += group.count;
    row.update({{"goes_on", text}, {"verdict", verdict}});
  }
  return {{"samples", samples},
          {"seed", seed},
          {"groups", std::move(list)},
          {"totals", judged ? Json(totals) : Json()}};
}

}  // namespace seeit
