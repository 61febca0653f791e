#include "conversation/answer_json.h"

#include <array>

#include "conversation/summary.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

constexpr std::array kParts = {"answer", "reasoning", "marker"};
constexpr std::array kPickers = {"greedy", "dice", "hand"};
constexpr std::array kStops = {"end", "length", "context", "stop_string", "stopped", "typed", "error"};

template <class Names, class Enum>
const char* name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

}  // namespace

Json to_json(const StageReport& report) {
  Json json = {{"name", report.name},
               {"kept", report.kept},
               {"acted", report.acted},
               {"changed_favourite", report.changed_favourite}};
  if (!report.skipped.empty()) json["skipped"] = report.skipped;
  if (report.value) json["value"] = *report.value;
  return json;
}

Json to_json(const Token& token) {
  Json top = Json::array();
  for (const Guess& guess : token.top) {
    top.push_back({{"id", guess.id}, {"text", guess.label}, {"p", guess.p}, {"p_after", guess.p_after}});
  }
  return {{"id", token.id},
          {"text", token.label},
          {"adds", token.text},
          {"unfinished", token.unfinished},
          {"part", name_in(kParts, token.part)},
          {"picked_by", name_in(kPickers, token.picked_by)},
          {"p", token.p},
          {"p_after", token.p_after},
          {"p_expected", token.p_expected},
          {"rank", token.rank},
          {"surprise", token.surprise},
          {"torn", is_torn(token)},
          {"top", std::move(top)},
          {"rest", token.rest},
          {"rest_after", token.rest_after},
          {"rest_count", token.rest_count}};
}

Json to_json(const Timing& timing) {
  return {{"first_token_ms", or_null(timing.first_token_ms)},
          {"total_ms", timing.total_ms},
          {"tokens_per_second", timing.decoded > 0 ? Json(1000 * timing.decoded / timing.decode_ms) : Json()},
          {"cached_tokens", timing.cached_tokens}};
}

Json to_json(const Ending& ending) {
  return {{"stop", name_in(kStops, ending.stop)},
          {"why", explain(ending)},
          {"text", ending.text},
          {"reasoning", ending.reasoning},
          {"timing", to_json(ending.timing)}};
}

Json answer_head(const Answer& answer) {
  return {{"id", answer.id},
          {"parent", or_null(answer.parent)},
          {"fork",
           answer.fork ? Json{{"answer", answer.fork->answer}, {"position", answer.fork->position}} : Json()},
          {"question", answer.question.text},
          {"system", or_null(answer.question.system)},
          {"thinking", answer.question.thinking},
          {"dials", to_json(answer.dials)},
          {"seed", answer.seed},
          {"prompt_tokens", answer.prompt_ids.size()}};
}

Json to_json(const Answer& answer) {
  Json json = answer_head(answer);
  json["prompt_ids"] = answer.prompt_ids;
  json["summary"] = summarize(answer);
  json["stop"] = nullptr;
  Json& tokens = json["tokens"] = Json::array();
  for (const auto& token : answer.tokens) tokens.push_back(to_json(*token));
  if (answer.ending) json.update(to_json(*answer.ending));
  return json;
}

std::string explain(const Ending& ending) {
  switch (ending.stop) {
    case Stop::kEnd:
      return "It ended with the model's end token.";
    case Stop::kLength:
      return "It reached the length limit.";
    case Stop::kContext:
      return "The context is full: the model has no room for another token.";
    case Stop::kStopString:
      return fmt::format("It reached the stop string {}.", dump(ending.detail));
    case Stop::kStopped:
      return "You stopped it.";
    case Stop::kTyped:
      return "That is all that you typed.";
    case Stop::kError:
      break;
  }
  return ending.detail;
}

}  // namespace seeit
