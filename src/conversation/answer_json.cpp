#include "conversation/answer_json.h"

#include "conversation/summary.h"
#include "sampling/dials_json.h"

namespace seeit {
namespace {

constexpr int kMaxLoopRepeats = 1000;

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

Json to_json(const std::vector<Guess>& guesses) {
  Json list = Json::array();
  for (const Guess& guess : guesses)
    list.push_back({{"id", guess.id}, {"text", guess.label}, {"p", guess.p}, {"p_after", guess.p_after}});
  return list;
}

Json to_json(const Token& token) {
  return {{"id", token.id},
          {"text", token.label},
          {"adds", token.text},
          {"unfinished", token.unfinished},
          {"part", name_in(kPartNames, token.part)},
          {"picked_by", name_in(kPickerNames, token.picked_by)},
          {"p", token.p},
          {"p_after", token.p_after},
          {"p_expected", token.p_expected},
          {"rank", token.rank > 0 ? Json(token.rank) : Json()},
          {"surprise", token.surprise},
          {"torn", is_torn(token)},
          {"top", to_json(token.top)},
          {"rest", token.rest},
          {"rest_after", token.rest_after},
          {"rest_count", token.rest_count}};
}

Json to_json(const Timing& timing) {
  return {{"first_token_ms", or_null(timing.first_token_ms)},
          {"total_ms", timing.total_ms},
          {"tokens_per_second", timing.decoded > 0 ? Json(1000 * timing.decoded / timing.decode_ms) : Json()},
          {"cached_tokens", or_null(timing.cached_tokens)},
          {"counted_tokens", or_null(timing.counted_tokens)}};
}

Json to_json(const Loop& loop) {
  return {{"begin", loop.begin}, {"again", loop.again}, {"repeats", loop.repeats}};
}

Json to_json(const Ending& ending) {
  return {{"stop", name_in(kStopNames, ending.stop)},
          {"why", explain(ending)},
          {"text", ending.text},
          {"reasoning", ending.reasoning},
          {"loop", ending.loop ? to_json(*ending.loop) : Json()},
          {"timing", to_json(ending.timing)}};
}

Json to_json(const NoteTrip& trip) {
  return {{"sent", trip.sent},       {"cached", or_null(trip.cached)},
          {"written", trip.written}, {"total_ms", trip.total_ms},
          {"text", trip.text},       {"error", or_null(trip.error)}};
}

Json to_json(const Leash& leash) {
  return {{"loop_repeats", or_null(leash.loop_repeats)},
          {"reasoning_tokens", or_null(leash.reasoning_tokens)}};
}

Leash read_leash(const Json& json) {
  require_fields(json, "leash", {"loop_repeats", "reasoning_tokens"});
  return {.loop_repeats = field_between(json, "loop_repeats", 2, kMaxLoopRepeats),
          .reasoning_tokens = field_between(json, "reasoning_tokens", 0, Setup::kMaxContext)};
}

// Built a member at a time, since a list of pairs is first made as lists, and a long chat has many outlines.
Json answer_outline(const Answer& answer) {
  Json json;
  json["id"] = answer.id;
  json["parent"] = or_null(answer.parent);
  json["fork"] =
      answer.fork ? Json{{"answer", answer.fork->answer}, {"position", answer.fork->position}} : Json();
  json["question"] = answer.question.text;
  json["prefill"] = answer.prefill;
  json["thinking"] = answer.question.thinking;
  json["seed"] = answer.seed;
  json["model"]["name"] = answer.model.name;
  json["model"]["revision"] = or_null(answer.model.revision);
  json["model"]["precision"] = answer.model.precision;
  json["context"] = answer.context;
  json["dropped"] = to_json(answer.window);
  json["prompt_tokens"] = answer.prompt_length();
  json["length"] = answer.length();
  json["note_trip"] = answer.note_trip ? to_json(*answer.note_trip) : Json();
  if (!answer.origin.is_null()) json["origin"] = answer.origin;
  return json;
}

Json answer_head(const Answer& answer) {
  Json json = answer_outline(answer);
  json["system"] = or_null(answer.question.system);
  json["dials"] = to_json(answer.dials);
  json["leash"] = to_json(answer.leash);
  return json;
}

Json to_json(const Answer& answer) {
  Json json = answer_head(answer);
  json["book"] = to_json(*answer.setup);
  json["prompt_ids"] = answer.prompt_ids;
  json["summary"] = summarize(answer);
  json["stop"] = nullptr;
  Json& tokens = json["tokens"] = Json::array();
  for (const auto& token : answer.tokens) tokens.push_back(to_json(*token));
  if (answer.ending) json.update(to_json(*answer.ending));
  return json;
}

std::string conversation_outline(const Conversation& conversation) {
  std::string answers;
  for (const auto& [id, answer] : conversation.answers) {
    Json outline = answer_outline(answer);
    outline["dials"] = changed_dials(answer.dials);
    outline["ending"] = answer.ending ? to_json(*answer.ending) : Json();
    answers.append(answers.empty() ? "" : ",").append(dump(outline));
  }
  std::string notes;
  for (const auto& [id, note] : conversation.notes)
    notes.append(notes.empty() ? "" : ",").append(dump(to_json(note)));
  return fmt::format(R"({{"id":{},"title":{},"notes":[{}],"answers":[{}]}})", dump(or_null(conversation.id)),
                     dump(conversation.title), notes, answers);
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
    case Stop::kLoop:
      return fmt::format("The leash ended it: it said the same thing {} times in a row.",
                         ending.loop.value_or(Loop{}).repeats);
    case Stop::kCut:
      return "It was cut off: the program ended in mid-answer.";
    case Stop::kImported:
      return "It came from an imported chat, with no odds.";
    case Stop::kError:
      break;
  }
  return ending.detail;
}

}  // namespace seeit
