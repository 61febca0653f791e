// Which parts of the model made a token likely, and what becomes of it under edits. Nothing here is stored.
#include "api/json/fields.h"
#include "api/json/parts_json.h"
#include "api/json/why_json.h"
#include "api/study_fields.h"
#include "inspect/lens_grid.h"
#include "inspect/why/after_edits.h"

namespace seeit {

SEEIT_JSON_FIELDS(Push, id, text, share)
SEEIT_JSON_FIELDS(Pushes, up, down)

namespace {

constexpr std::chrono::milliseconds kTellEvery{250};
constexpr std::size_t kMaxTagBytes = 20'000;
constexpr int kUsualLensPositions = 16;

// Measures to the end. A request with a "tag" also gets what there is so far, in events that bear that tag.
template <class Study>
Task<JsonReply> finish_study(const Call& call, std::shared_ptr<Shared<Study>> shared, const char* kind) {
  const auto tag = optional_field<std::string>(call.body, "tag");
  if (tag && tag->size() > kMaxTagBytes) throw Error("A tag may hold at most {} bytes.", kMaxTagBytes);
  for (Clock::time_point quiet_until;;) {
    const Turn::Held turn = co_await shared->turn.take();
    const bool goes_on = co_await shared->study.step();
    if (!goes_on) co_return reply_by(call.engine(), to_json(shared->study, call.engine().tokenizer()));
    Job::report(shared->study.progress());
    if (!tag || Clock::now() < quiet_until) continue;
    call.app.events.publish_progress(
        kind, {{"tag", *tag}, {"study", to_json(shared->study, call.engine().tokenizer())}});
    quiet_until = Clock::now() + kTellEvery;
  }
}

Task<Subject> subject_or_selection(const Call& call) {
  require_model(call.engine());
  return call.ids.empty() ? subject_in(call) : selection_in(call);
}

Task<JsonReply> find_where(const Call& call) {
  const Subject subject = co_await subject_or_selection(call);
  const auto make = [&] { return std::make_shared<Shared<Where>>(call.engine(), subject); };
  // A script's study is not kept, so that it pushes none of the page's out.
  const auto shared = call.ids.empty() ? make()
                                       : call.variant().wheres.find_or_add(
                                             {subject.lead_up(), subject.selection, subject.rival}, make);
  co_return co_await finish_study(call, shared, "where");
}

Task<JsonReply> patch_in(const Call& call) {
  const auto from = field<std::string>(call.body, "from");
  const auto heads_at = optional_field<int>(call.body, "heads_at");
  const Subject subject = co_await subject_or_selection(call);
  const TokenIds other =
      other_lead_up(call.engine(), subject, from, optional_field<std::string>(call.body, "from_answer"));
  const auto make = [&] { return std::make_shared<Shared<Patch>>(call.engine(), subject, other, heads_at); };
  const auto shared =
      call.ids.empty()
          ? make()
          : call.variant().patches.find_or_add(
                {subject.lead_up(), subject.selection, subject.rival, other, {heads_at.value_or(-1)}}, make);
  co_return co_await finish_study(call, shared, "patch");
}

Task<JsonReply> pushed_tokens(const Call& call) {
  const Moment moment = co_await call.moment();
  const ModelPart part = ModelPart::named(field<std::string>(call.body, "part"));
  co_return reply(co_await pushes_of(call.engine(), moment.following(moment.prompt), part));
}

Task<JsonReply> lens_grid(const Call& call) {
  const Moment moment = co_await call.moment();
  const auto typed = field<std::string>(call.body, "follow", "");
  const TokenIds followed =
      typed.empty() ? TokenIds{moment.token->id} : tokens_typed(call.engine(), typed, moment.token->id);
  const int positions =
      field_between(call.body, "positions", 1, LensGrid::kMaxPositions).value_or(kUsualLensPositions);
  const LensGrid grid =
      co_await follow_through_lens(call.engine(), moment.following(moment.prompt), followed.at(0), positions);
  co_return reply({{"token", {{"id", grid.token.id}, {"text", grid.token.text}}},
                   {"first", grid.first},
                   {"texts", grid.texts},
                   {"p", grid.p},
                   {"rank", grid.rank}});
}

// The experts of this token and of those just before it.
Task<JsonReply> experts_up_to(const Call& call) {
  constexpr int kTokens = 192;
  const Moment moment = co_await call.moment();
  TokenIds tokens = moment.following(moment.prompt);
  tokens.push_back(moment.token->id);
  // The model never read a token that filled the context, and there is no room to read it now.
  if (std::ssize(tokens) >= call.engine().info().context) tokens.pop_back();
  const int first = std::max(0, static_cast<int>(tokens.size()) - kTokens);
  const Routing routing = co_await route(call.engine(), tokens, first);
  Json list = Json::array();
  for (std::size_t at = 0; at < routing.size(); ++at)
    list.push_back(
        {{"text", call.engine().tokenizer().label(tokens[first + at])}, {"experts", to_json(routing[at])}});
  co_return reply({{"first", first - std::ssize(moment.prompt)}, {"tokens", std::move(list)}});
}

Task<JsonReply> contrast_experts(const Call& call) {
  const auto first = field<std::string>(call.body, "first");
  const auto second = field<std::string>(call.body, "second");
  const RoutingContrast contrast = co_await contrast_routing(call.engine(), first, second);
  co_return reply({{"keenest", contrast.keenest.name()},
                   {"share_of_first", contrast.share_of_first},
                   {"share_of_second", contrast.share_of_second},
                   {"shared", contrast.shared}});
}

// The token as it was written, and under the body's edits in place of the answer's own.
Task<JsonReply> token_under_edits(const Call& call) {
  const bool writes = field(call.body, "writes", false);
  const Moment moment = co_await call.moment();
  const std::shared_ptr<Engine> edited = with_edits(call.model().engine, edits_in(call).value_or(Edits()));
  const TokenIds tokens = moment.following(moment.prompt);
  const std::vector<Token> scored = co_await score_after(*edited, tokens, {moment.token->id});
  Json json = {{"token", both_ways(*moment.token, scored.at(0))}, {"text", nullptr}};
  if (writes) json["text"] = co_await way_on_from(*edited, tokens);
  co_return reply_by(*edited, std::move(json));
}

}  // namespace

std::vector<Route> part_routes() {
  return {
      {"POST", "/api/where", find_where},
      {"POST", "/api/patch", patch_in},
      {"POST", "/api/answers/{id}/where", find_where},
      {"POST", "/api/answers/{id}/patch", patch_in},
      {"POST", "/api/answers/{id}/pushes", pushed_tokens},
      {"POST", "/api/answers/{id}/lens/grid", lens_grid},
      {"POST", "/api/answers/{id}/experts", experts_up_to},
      {"POST", "/api/experts/contrast", contrast_experts},
      {"POST", "/api/answers/{id}/edited", token_under_edits},
  };
}

}  // namespace seeit
