#include "api/json/inspect_json.h"

#include "api/json/token_odds_json.h"
#include "conversation/answer_json.h"

namespace seeit {

SEEIT_JSON_FIELDS(ChargedText, stage, amount, count, begin, end, lead_in, text)
SEEIT_JSON_FIELDS(FollowedGuess, id, text, rank, score, p, p_after, p_by_stage, cut_by, charges)
SEEIT_JSON_FIELDS(OtherGuesses, count, kept, p, p_after)
SEEIT_JSON_FIELDS(DiceRoll, roll, pick_start, pick_end, segments)
SEEIT_JSON_FIELDS(ServersPick, drift, rolled, xtc_is_open)
SEEIT_JSON_FIELDS(ExploredToken, parent, id, text, p, p_path, ends)
SEEIT_JSON_FIELDS(Exploration, nodes)
SEEIT_JSON_FIELDS(LensLayer, top, p, rank)
SEEIT_JSON_FIELDS(LensCurve, id, text, score, p, rank)
SEEIT_JSON_FIELDS(Lens, token, layers, curves, tokens_before, before, embedding)
SEEIT_JSON_FIELDS(AttentionShares, layers, heads, texts, shares, sharpest)
SEEIT_JSON_FIELDS(TallyRow, ids, text, count, p)
SEEIT_JSON_FIELDS(TallyRest, count, p, examples)
SEEIT_JSON_FIELDS(TallyState, tally, samples, done, finished, error, distinct, groups, rest)

namespace {

Json ends_of(const std::optional<Range>& range) {
  return range ? Json::array({range->low, range->high}) : Json();
}

}  // namespace

Json to_json(const Inspection& inspection) {
  Json found = Json::array();
  for (const FollowedGuess& guess : inspection.found) {
    Json& row = found.emplace_back(guess);
    if (!guess.spelling.empty()) row["spelling"] = guess.spelling;
  }
  return {{"position", inspection.position},
          {"vocabulary", inspection.vocabulary},
          {"as_written", inspection.as_written},
          {"matches_stored", inspection.matches_stored},
          {"written", inspection.written},
          {"pick", inspection.pick},
          {"guesses", inspection.guesses},
          {"rest", inspection.rest},
          {"dice", inspection.dice},
          {"served", inspection.served},
          {"stages", json_list(inspection.stages)},
          {"found", std::move(found)}};
}

Json to_json(const PartialInspection& inspection) {
  Json json = {{"partial", true},
               {"position", inspection.position},
               {"vocabulary", inspection.vocabulary},
               {"as_written", inspection.as_written},
               {"written", inspection.written},
               {"blind_from", inspection.blind_from},
               {"rest", {{"p", inspection.rest_p}}}};
  for (const PartialStage& stage : inspection.stages)
    json["stages"].push_back(
        {{"name", stage.name}, {"kept", ends_of(stage.kept)}, {"skipped", stage.skipped}});
  for (const PartialGuess& guess : inspection.guesses) {
    json["guesses"].push_back({{"id", guess.id},
                               {"text", guess.text},
                               {"p", guess.p},
                               {"p_after", ends_of(guess.p_after)},
                               {"cut_by", guess.cut_by}});
  }
  return json;
}

Json to_json(const AnyInspection& inspection) {
  return std::visit([](const auto& kind) { return to_json(kind); }, inspection);
}

Json to_json(const TokenText& token) {
  return token;
}

Json to_json(const Exploration& exploration) {
  return exploration;
}

Json to_json(const Lens& lens) {
  return lens;
}

Json to_json(const AttentionShares& attention) {
  return attention;
}

Json to_json(const TallyState& state) {
  return state;
}

Json to_json(const ChoiceOdds& odds) {
  Json choices = Json::array();
  for (const auto& [text, logprob, share, picked] : odds.choices)
    choices.push_back({{"text", text}, {"logprob", logprob}, {"share", share}, {"picked", picked}});
  return {{"choices", std::move(choices)}};
}

}  // namespace seeit
