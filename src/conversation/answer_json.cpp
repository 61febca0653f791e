#include "conversation/answer_json.h"

#include "sampling/dials_json.h"

namespace seeit {
namespace {

constexpr int kMaxLoopRepeats = 1000;
constexpr int kMaxColumn = 15;
constexpr std::array kAsideKinds = {"dials", "models", "prompt", "score", "edits"};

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
  Json json = {{"id", token.id},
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
  if (token.allowed)
    json.update({{"allowed", *token.allowed}, {"forced", token.is_forced()}, {"unfit", token.unfit}});
  for (const auto& [id, text, ban] : token.struck)
    json["struck"].push_back({{"id", id}, {"text", text}, {"ban", ban}});
  return json;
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
          {"can_go_on", ending.can_go_on()},
          {"by_hand", ending.by_hand},
          {"incomplete", ending.incomplete},
          {"calls", to_json(ending.calls)},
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

Json to_json(const Summary& summary) {
  Json stages = Json::array();
  for (const StageTotals& stage : summary.stages) {
    stages.push_back({{"name", stage.name},
                      {"tokens", stage.tokens},
                      {"acted", stage.acted},
                      {"changed_favourite", stage.changed_favourite},
                      {"skipped", stage.skipped.empty() ? Json() : Json(stage.skipped)}});
  }
  return {{"log10_p", summary.log10_p},
          {"log10_p_after", summary.first_cut ? Json() : Json(summary.log10_p_after)},
          {"first_cut", or_null(summary.first_cut)},
          {"not_favourite", summary.not_favourite},
          {"stages", std::move(stages)}};
}

Json to_json(const std::optional<Aside>& aside) {
  if (!aside) return {};
  return {{"kind", name_in(kAsideKinds, aside->kind)},
          {"group", aside->group},
          {"column", aside->column},
          {"label", aside->label}};
}

std::optional<Aside> read_aside(const Json& json) {
  if (json.is_null()) return std::nullopt;
  require_fields(json, "aside", {"kind", "group", "column", "label"});
  auto label = field<std::string>(json, "label", "");
  if (label.size() > Aside::kMaxLabelBytes)
    throw Error("A column's label may hold at most {} bytes.", Aside::kMaxLabelBytes);
  return Aside{.kind = named_field<Aside::Kind>(json, "kind", kAsideKinds),
               .group = field_between(json, "group", 0, INT32_MAX).value_or(0),
               .column = field_between(json, "column", 0, kMaxColumn).value_or(0),
               .label = std::move(label)};
}

// Setting one member at a time is quicker than a list of pairs, and a long chat has very many outlines.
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
  json["model"] = to_json(answer.model);
  json["context"] = answer.context;
  json["dropped"] = to_json(answer.window);
  json["prompt_tokens"] = answer.prompt_length();
  json["length"] = answer.length();
  json["note_trip"] = answer.note_trip ? to_json(*answer.note_trip) : Json();
  json["aside"] = to_json(answer.aside);
  Json& changed = json["changed_parts"] = Json::array();
  for (const PartKind kind : answer.changed_parts) changed.push_back(definition_of(kind).name);
  if (!std::holds_alternative<WallOrigin>(answer.origin)) json["origin"] = to_json(answer.origin);
  return json;
}

Json answer_head(const Answer& answer) {
  Json json = answer_outline(answer);
  json["system"] = or_null(answer.question.system);
  json["raw"] = answer.question.raw;
  json["dials"] = to_json(answer.dials);
  json["leash"] = to_json(answer.leash);
  return json;
}

Json to_json(const Answer& answer) {
  Json json = answer_head(answer);
  json["book"] = to_json(*answer.setup);
  json["prompt_ids"] = answer.prompt_ids;
  json["summary"] = to_json(summarize(answer));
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
  return fmt::format(R"({{"id":{},"title":{},"shown":{},"notes":[{}],"answers":[{}]}})",
                     dump(or_null(conversation.id)), dump(conversation.title),
                     dump(or_null(conversation.shown)), notes, answers);
}

namespace {

std::string explain_stop(const Ending& ending) {
  switch (ending.stop) {
    case Stop::kBanned:
      return fmt::format("It found no way to go on without {}, which is banned.", dump(ending.detail));
    case Stop::kEnd:
      if (!ending.calls.empty()) return "It wrote a call, and waits for the result.";
      return ending.by_hand ? "You ended it here, by hand." : "It ended with the model's end token.";
    case Stop::kLength:
      return "It reached the length limit.";
    case Stop::kContext:
      return "The context is full: the model has no room for another token.";
    case Stop::kStopString:
      return fmt::format("It reached the stop string {}.", dump(ending.detail));
    case Stop::kStopped:
      return ending.detail.empty() ? "You stopped it." : ending.detail;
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

}  // namespace

std::string explain(const Ending& ending) {
  return explain_stop(ending) + (ending.incomplete ? " The answer does not meet its format." : "");
}

}  // namespace seeit
