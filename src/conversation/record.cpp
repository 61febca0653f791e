#include "conversation/record.h"

#include <algorithm>

#include "conversation/answer_json.h"

namespace seeit {
namespace {

const Dials kGreedy{.temperature = 0};
const Dials kUnderMirostat{.temperature = 1, .mirostat = 2};

int count_field(const Json& record, std::string_view name) {
  return field_between(record, name, 0, INT32_MAX).value_or(0);
}

double odds_field(const Json& record, std::string_view name) {
  const auto p = field(record, name, kUnknown);
  if (p < 0 || p > 1.001) throw Error("\"{}\" must be from 0 to 1, not {}.", name, p);
  return p;
}

const Stage& stage_named(std::string_view name) {
  const auto stage = std::ranges::find(all_stages(), name, &Stage::name);
  if (stage == all_stages().end()) throw Error("There is no stage named {}.", excerpt(name));
  return *stage;
}

Json stage_record(const StageReport& report) {
  Json record = to_json(report);
  if (!report.skipped.empty())
    record["skipped"] = report.skipped == stage_named(report.name).why_idle(kGreedy) ? "greedy" : "mirostat";
  return record;
}

StageReport read_stage(const Json& record) {
  const Stage& stage = stage_named(field<std::string>(record, "name"));
  const auto skipped = optional_field<std::string>(record, "skipped");
  return {.name = stage.name,
          .kept = count_field(record, "kept"),
          .acted = field(record, "acted", false),
          .changed_favourite = field(record, "changed_favourite", false),
          .skipped = skipped ? stage.why_idle(skipped == "greedy" ? kGreedy : kUnderMirostat) : "",
          .value = optional_field<double>(record, "value")};
}

Guess read_guess(const Json& record) {
  return {.id = count_field(record, "id"),
          .label = field<std::string>(record, "text"),
          .p = odds_field(record, "p"),
          .p_after = odds_field(record, "p_after")};
}

Token read_token(const Json& record) {
  Token token;
  static_cast<Guess&>(token) = read_guess(record);
  token.text = field<std::string>(record, "adds");
  token.unfinished = field(record, "unfinished", false);
  token.part = named_field<Token::Part>(record, "part", kPartNames);
  token.picked_by = named_field<Token::PickedBy>(record, "picked_by", kPickerNames);
  token.rank = count_field(record, "rank");
  token.surprise = field(record, "surprise", kUnknown);
  token.p_expected = odds_field(record, "p_expected");
  for (const Json& guess : list_field(record, "top")) token.top.push_back(read_guess(guess));
  for (const Json& guess : member(record, "more")) token.more.push_back(read_guess(guess));
  token.rest = odds_field(record, "rest");
  token.rest_after = odds_field(record, "rest_after");
  token.rest_count = count_field(record, "rest_count");
  for (const Json& stage : list_field(record, "stages")) token.stages.push_back(read_stage(stage));
  token.state_before = {optional_field<double>(record, "mu_before"),
                        optional_field<double>(record, "mean_before")};
  token.state_after = {optional_field<double>(record, "mu_after"),
                       optional_field<double>(record, "mean_after")};
  if (record.contains("allowed")) token.allowed = odds_field(record, "allowed");
  token.unfit = field<TokenIds>(record, "unfit", {});
  for (const Json& struck : member(record, "struck"))
    token.struck.push_back(
        {count_field(struck, "id"), field<std::string>(struck, "text"), field<std::string>(struck, "ban")});
  return token;
}

Json ending_record(const Ending& ending) {
  const Timing& timing = ending.timing;
  Json record = {{"stop", name_in(kStopNames, ending.stop)},
                 {"detail", ending.detail},
                 {"text", ending.text},
                 {"reasoning", ending.reasoning},
                 {"loop", ending.loop ? to_json(*ending.loop) : Json()},
                 {"by_hand", ending.by_hand},
                 {"first_token_ms", or_null(timing.first_token_ms)},
                 {"total_ms", timing.total_ms},
                 {"decode_ms", timing.decode_ms},
                 {"decoded", timing.decoded},
                 {"cached_tokens", or_null(timing.cached_tokens)},
                 {"counted_tokens", or_null(timing.counted_tokens)}};
  if (ending.incomplete) record["incomplete"] = true;
  if (!ending.calls.empty()) record["calls"] = to_json(ending.calls);
  return record;
}

Ending read_ending(const Json& record) {
  Ending ending{.stop = named_field<Stop>(record, "stop", kStopNames),
                .detail = field<std::string>(record, "detail", ""),
                .text = field<std::string>(record, "text"),
                .reasoning = field<std::string>(record, "reasoning", ""),
                .timing = {.first_token_ms = optional_field<double>(record, "first_token_ms"),
                           .total_ms = field(record, "total_ms", 0.0),
                           .decode_ms = field(record, "decode_ms", 0.0),
                           .decoded = count_field(record, "decoded"),
                           .cached_tokens = optional_field<int>(record, "cached_tokens"),
                           .counted_tokens = optional_field<int>(record, "counted_tokens")}};
  ending.by_hand = field(record, "by_hand", ending.stop == Stop::kTyped);
  ending.incomplete = field(record, "incomplete", false);
  ending.calls = read_calls(member(record, "calls"));
  if (const Json& loop = member(record, "loop"); !loop.is_null())
    ending.loop = {count_field(loop, "begin"), count_field(loop, "again"), count_field(loop, "repeats")};
  return ending;
}

NoteTrip read_trip(const Json& record) {
  return {.sent = count_field(record, "sent"),
          .cached = optional_field<int>(record, "cached"),
          .written = count_field(record, "written"),
          .total_ms = field(record, "total_ms", 0.0),
          .text = field<std::string>(record, "text", ""),
          .error = optional_field<std::string>(record, "error")};
}

}  // namespace

Json outline_record(const Answer& answer) {
  Json record = answer_outline(answer);
  record["raw"] = answer.question.raw;
  for (const char* name : {"identity", "plain_identity"}) record["model"].erase(name);
  if (answer.by_base_model) record["base_model"] = true;
  if (!answer.aside) record.erase("aside");
  if (answer.changed_parts.empty()) record.erase("changed_parts");
  // One that is still being written is recorded as cut. That stands if the program never gets to say more.
  record["ending"] = ending_record(answer.ending_so_far(Stop::kCut));
  return record;
}

Answer read_outline(const Json& record) {
  const Json& model = member(record, "model");
  Answer answer{.id = field<AnswerId>(record, "id"),
                .parent = optional_field<AnswerId>(record, "parent"),
                .question = {.text = field<std::string>(record, "question"),
                             .thinking = field(record, "thinking", false),
                             .raw = field(record, "raw", false)},
                .prefill = field<std::string>(record, "prefill", ""),
                .seed = field<std::uint32_t>(record, "seed"),
                .model = {.name = field<std::string>(model, "name"),
                          .revision = optional_field<std::string>(model, "revision"),
                          .precision = field<std::string>(model, "precision"),
                          .fingerprint = optional_field<std::string>(model, "fingerprint"),
                          .edits = read_edits(member(model, "edits"))},
                .context = count_field(record, "context"),
                .window = read_window(member(record, "dropped")),
                .ending = read_ending(member(record, "ending")),
                .stored = Answer::Sizes{count_field(record, "prompt_tokens"), count_field(record, "length")}};
  if (const Json& fork = member(record, "fork"); !fork.is_null())
    answer.fork = {field<AnswerId>(fork, "answer"), count_field(fork, "position")};
  if (const Json& trip = member(record, "note_trip"); !trip.is_null()) answer.note_trip = read_trip(trip);
  answer.origin = read_origin(member(record, "origin"));
  answer.aside = read_aside(member(record, "aside"));
  answer.by_base_model = field(record, "base_model", false);
  for (const std::string& name : field<std::vector<std::string>>(record, "changed_parts", {}))
    answer.changed_parts.push_back(part_named(name));
  return answer;
}

Json sent_record(const Answer& answer) {
  Json record = {{"system", or_null(answer.question.system)},
                 {"book", to_json(*answer.setup)},
                 {"leash", to_json(answer.leash)},
                 {"whiteboard", answer.whiteboard},
                 {"history_bytes", answer.history_bytes},
                 {"prompt_ids", answer.prompt_ids},
                 {"negative_prompt_ids", answer.negative_prompt_ids}};
  if (!answer.model.edits.steers.empty()) record["vectors"] = vectors_record(answer.model.edits);
  return record;
}

void read_sent(const Json& record, Answer& answer) {
  answer.question.system = optional_field<std::string>(record, "system");
  answer.setup = std::make_shared<Setup>(read_setup(member(record, "book")));
  answer.leash = read_leash(member(record, "leash"));
  answer.whiteboard = field<std::string>(record, "whiteboard", "");
  answer.history_bytes = field<std::vector<std::size_t>>(record, "history_bytes", {});
  answer.prompt_ids = field<TokenIds>(record, "prompt_ids");
  answer.negative_prompt_ids = field<TokenIds>(record, "negative_prompt_ids", {});
  read_vectors(member(record, "vectors"), answer.model.edits);
}

Json tokens_record(std::span<const std::shared_ptr<const Token>> tokens) {
  Json list = Json::array();
  for (const auto& token : tokens) {
    Json& record = list.emplace_back(to_json(*token));
    record.erase("torn");
    if (!token->more.empty()) record["more"] = to_json(token->more);
    Json& stages = record["stages"] = Json::array();
    for (const StageReport& report : token->stages) stages.push_back(stage_record(report));
    if (const auto& mu = token->state_before.mirostat_mu) record["mu_before"] = *mu;
    if (const auto& mu = token->state_after.mirostat_mu) record["mu_after"] = *mu;
    if (const auto& mean = token->state_before.adaptive_mean) record["mean_before"] = *mean;
    if (const auto& mean = token->state_after.adaptive_mean) record["mean_after"] = *mean;
  }
  return list;
}

void read_tokens(const Json& record, Answer& answer) {
  for (const Json& token : record) answer.tokens.push_back(std::make_shared<Token>(read_token(token)));
  answer.note_who_ended_it();  // The first release did not store that.
}

}  // namespace seeit
