#include "room/public_json.h"

#include <cmath>

#include "conversation/answer_json.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

// To the tenth of a percent that a page shows, but never to certainty or to nothing.
Json rounded(double p) {
  if (std::isnan(p) || p <= 0 || p >= 1) return p;
  return std::clamp(std::round(p * 1000), 0.1, 999.9) / 1000;
}

Json only(Json json, std::initializer_list<const char*> names) {
  Json listed;
  for (const char* name : names) listed[name] = std::move(json[name]);
  return listed;
}

}  // namespace

// Dials that are numbers mean the same to any model, and hold none of the presenter's words.
Json settings_for_phones(const Answer& answer) {
  Json dials = Json::object();
  for (const Json changed = changed_dials(answer.dials); const auto& [name, value] : changed.items()) {
    if (value.is_number() || value.is_boolean() || name == "order") dials[name] = value;
  }
  return {{"dials", std::move(dials)}, {"seed", answer.seed}};
}

Json head_for_phones(const PhoneAnswer& answer) {
  return {{"answer", answer.id},
          {"parent", or_null(answer.parent)},
          {"aside", answer.aside ? only(to_json(answer.aside), {"group", "column", "label"}) : Json()},
          {"question", answer.words.question},
          {"prefill", answer.words.prefill},
          {"edits", answer.edits}};
}

// A token goes as lists with no names, since a thousand phones each get every byte.
Json token_for_phones(AnswerId answer, const Token& token) {
  Json top = Json::array();
  for (const Guess& guess : token.top)
    top.push_back(Json::array({guess.id, guess.label, rounded(guess.p), rounded(guess.p_after)}));
  return {{"answer", answer},
          {"token", Json::array({token.id, token.label, rounded(token.p), rounded(token.p_after), token.text,
                                 token.unfinished, name_in(kPartNames, token.part),
                                 name_in(kPickerNames, token.picked_by), token.rank, rounded(token.rest),
                                 rounded(token.rest_after), token.rest_count, std::move(top)})}};
}

Json to_json(const std::optional<VoteState>& vote) {
  if (!vote) return {};
  Json options = Json::array();
  for (const auto& [guess, votes] : vote->options) {
    Json& option = options.emplace_back(Json{{"text", guess.label}});
    if (vote->revealed) option.update({{"id", guess.id}, {"p", guess.p}, {"votes", votes}});
  }
  return {{"number", vote->number},     {"answer", vote->place.answer}, {"position", vote->place.position},
          {"revealed", vote->revealed}, {"voters", vote->voters},       {"options", std::move(options)}};
}

Json answer_for_handout(const Answer& answer) {
  Answer shown = answer;
  keep_only_public_settings(shown);
  Json json = only(to_json(shown), {"id", "parent", "seed", "model", "dials", "length", "tokens", "summary",
                                    "stop", "why", "by_hand", "text", "reasoning", "loop", "timing"});
  for (Json& token : json["tokens"]) {
    token = only(std::move(token),
                 {"id", "text", "adds", "unfinished", "part", "picked_by", "p", "p_after", "p_expected",
                  "rank", "surprise", "torn", "top", "rest", "rest_after", "rest_count"});
  }
  const PublicWords words = public_words(answer);
  json.update({{"question", words.question}, {"prefill", words.prefill}, {"imported", answer.is_imported()}});
  return json;
}

}  // namespace seeit
