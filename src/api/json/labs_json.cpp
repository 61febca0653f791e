#include "api/json/labs_json.h"

#include "api/json/fields.h"
#include "api/json/inspect_json.h"
#include "conversation/answer_json.h"

namespace seeit {

SEEIT_JSON_FIELDS(TokenBox, id, text, piece)
SEEIT_JSON_FIELDS(SplitWord, text, tokens)
SEEIT_JSON_FIELDS(SplitText, count, words)
SEEIT_JSON_FIELDS(VocabularySplits, name, label, size, merges, texts)
SEEIT_JSON_FIELDS(VocabularyComparison, vocabularies)
SEEIT_JSON_FIELDS(VocabularyCount, name, label, size, merges, count)
SEEIT_JSON_FIELDS(TextCounts, characters, words, vocabularies)
SEEIT_JSON_FIELDS(MergeStep, rank, tokens)
SEEIT_JSON_FIELDS(MergeReplay, steps)
SEEIT_JSON_FIELDS(CountedPair, left, right, count)
SEEIT_JSON_FIELDS(CountedWord, count, symbols)
SEEIT_JSON_FIELDS(WordPiece, text, known)
SEEIT_JSON_FIELDS(BpeProgress, merges, pairs, words, word_count, alphabet, test)
SEEIT_JSON_FIELDS(DrawnToken, id, text, count, p)
SEEIT_JSON_FIELDS(VerdictTotals, right, wrong, junk, unjudged)
SEEIT_JSON_FIELDS(Device, name, label, memory_gb, bandwidth_gbs, tflops)

namespace {

constexpr std::array kVerdictNames = {"right", "wrong", "junk", "unjudged"};

Json parts_of(const PassCost& pass) {
  return {{"reading_ms", pass.reading_ms}, {"computing_ms", pass.computing_ms}, {"bound", pass.bound()}};
}

}  // namespace

Json to_json(const VocabularyComparison& comparison) {
  return comparison;
}

Json to_json(const TextCounts& counts) {
  return counts;
}

Json to_json(const MergeReplay& replay) {
  return replay;
}

Json to_json(const CountedPair& pair) {
  return pair;
}

Json to_json(const BpeProgress& progress) {
  return progress;
}

Json to_json(const NextToken& next) {
  return {{"picked", json_list(next.picked)}, {"funnels", json_list(next.funnels)}};
}

Json to_json(const Draws& draws) {
  Json groups = Json::array();
  for (const DrawnToken& group : draws.groups) {
    Json& row = groups.emplace_back(group);
    if (const auto& judged = group.judgement)
      row.update({{"goes_on", judged->goes_on}, {"verdict", name_in(kVerdictNames, judged->verdict)}});
  }
  return {{"samples", draws.samples},
          {"seed", draws.seed},
          {"groups", std::move(groups)},
          {"totals", draws.totals}};
}

Json to_json(const LoopStep& step) {
  return {{"passed", json_list(step.passed)},
          {"cached", step.cached},
          {"layers", step.layers},
          {"weight_bytes_read", step.weight_bytes_read},
          {"cache_bytes_read", step.cache_bytes_read},
          {"cache_bytes", step.cache_bytes},
          {"state_bytes", step.state_bytes},
          {"ms", step.ms},
          {"token", to_json(step.token)}};
}

Json to_json(const IdealCost& cost) {
  return {{"model", cost.model.name},
          {"weights", whole_number(cost.model.weights)},
          {"weights_estimated", cost.model.weights_estimated},
          {"weight_bytes", whole_number(cost.model.weight_bytes)},
          {"kv_bytes_per_token", whole_number(cost.model.kv_bytes_per_token)},
          {"active_weights", whole_number(cost.model.active_weights)},
          {"active_bytes", whole_number(cost.model.active_bytes)},
          {"state_bytes", whole_number(cost.model.state_bytes)},
          {"context", cost.context},
          {"cache_bytes", whole_number(cost.cache_bytes)},
          {"device", cost.device},
          {"devices", cost.devices},
          {"memory_bytes", whole_number(cost.memory_bytes)},
          {"fits", cost.fits()},
          {"prefill_ms", cost.prefill.ms()},
          {"prefill", parts_of(cost.prefill)},
          {"decode_ms", cost.decode.ms()},
          {"decode", parts_of(cost.decode)}};
}

}  // namespace seeit
