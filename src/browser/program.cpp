#include "browser/program.h"

#include "book/asking.h"
#include "engine/complete.h"

namespace seeit {

// The wall is never shared, but a presenter can still blank it.
std::vector<Route> BrowserProgram::routes_without_a_room() {
  const auto describe = [](const Call&) {
    return reply({{"link", nullptr}, {"viewers", 0}, {"vote", nullptr}, {"questions", Json::array()}});
  };
  const auto blank = [](const Call& call) {
    call.app.events.publish_state("blank", {{"blank", field<bool>(call.body, "blank")}});
    return reply();
  };
  return {{"GET", "/api/room", describe}, {"POST", "/api/room/blank", blank}};
}

BrowserProgram::BrowserProgram() {
  app_.use_host(models_);
}

host::Strings BrowserProgram::respond(const std::string& id, const ApiRequest& request) {
  ApiReply reply = router_.respond(request);
  bookmark_.save();
  send_events();
  if (auto* json = std::get_if<JsonReply>(&reply))
    return {std::to_string(json->status), "application/json", std::move(json->text)};
  if (auto* file = std::get_if<FileReply>(&reply)) return {"200", file->type, std::move(file->bytes)};
  if (std::holds_alternative<EventCursor>(reply))
    throw Error("In the browser, all events come in one stream.");
  later_[id] = std::get<LaterReply>(std::move(reply));
  return {};
}

void BrowserProgram::send_replies() {
  std::erase_if(later_, [](const auto& waiting) {
    const std::optional<JsonReply> reply = waiting.second.take();
    if (reply)
      host::ask("reply", waiting.first, std::to_string(reply->status), "application/json", reply->text);
    return reply.has_value();
  });
}

std::optional<double> BrowserProgram::work() {
  const std::optional<ConversationId> before = app_.session.id();
  const Clock::time_point due = loop_.run_once();
  // A reload gives no time to save, so a pause in the work is used for that.
  if (due > Clock::now() + std::chrono::milliseconds(50)) app_.session.save();
  if (app_.session.id() != before)
    bookmark_.save();  // A new conversation gets its id when it is first saved.
  send_events();
  send_replies();
  if (due == Clock::time_point::max()) return std::nullopt;
  return std::chrono::duration<double, std::milli>(std::max(due - Clock::now(), Clock::duration())).count();
}

void BrowserProgram::load(const Json& wanted) {
  const auto source = field<std::string>(wanted, "source");
  std::vector<std::string> notices;
  if (const auto notice = optional_field<std::string>(wanted, "notice")) notices.push_back(*notice);
  Clock::time_point quiet_until;
  const auto report = [&](Progress::Step step, const std::string& what, std::uint64_t done,
                          std::uint64_t total) {
    if (total > 0 && Clock::now() < quiet_until) return;
    quiet_until = Clock::now() + std::chrono::milliseconds(200);
    publish(ModelStatus::Loading{source, step, what, done, total});
  };
  const std::shared_ptr<Engine> engine = at_once(models_.open(
      wanted, {.report = report, .notice = [&](const std::string& notice) { notices.push_back(notice); }}));
  report(Progress::Step::kWarmingUp, engine->info().name, 0, 0);
  const std::optional<std::string> system = usual_system_prompt(*engine);
  warm_up(*engine, system, &loop_);
  app_.use_engine(engine, source);
  bookmark_.return_to_it();
  status_.model.emplace(*engine, source, system);
  status_.notices = notices;
  publish(ModelStatus::Idle{});
}

void BrowserProgram::report(const Json& news) {
  if (const auto error = optional_field<std::string>(news, "error"))
    return publish(ModelStatus::Failed{*error});
  const auto name = optional_field<std::string>(news, "name");
  if (!name) return publish(ModelStatus::Idle{});
  const auto total = field<std::uint64_t>(news, "total", 0);
  publish(ModelStatus::Loading{*name, total > 0 ? std::optional(Progress::Step::kDownloading) : std::nullopt,
                               field(news, "what", *name), field<std::uint64_t>(news, "done", 0), total});
}

void BrowserProgram::close() {
  app_.session.save();
  bookmark_.save();
  app_.close();
}

void BrowserProgram::publish(decltype(ModelStatus::loader) loader) {
  status_.loader = std::move(loader);
  app_.set_status(status_);
  send_events();
}

void BrowserProgram::send_events() {
  for (auto events = cursor_.next(); events && !events->empty(); events = cursor_.next()) {
    std::vector<std::string_view> texts;
    for (const auto& event : *events) texts.emplace_back(event->json);
    host::call("events", texts);
  }
}

}  // namespace seeit
