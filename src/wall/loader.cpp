#include "wall/loader.h"

#include "engine/complete.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kReportEvery{200};
constexpr std::array kSteps = {"downloading", "packing", "warming_up", "starting_engine"};

// What the page starts with: none for a base model, or for a template that refuses one.
std::optional<std::string> usual_system_prompt(const Engine& engine) {
  const std::vector<Message> chat = {{"system", "You are a helpful assistant. Keep it short."},
                                     {"user", "Hello"}};
  if (!engine.info().chats) return std::nullopt;
  try {
    const bool as_it_is = engine.chat_template()->render({chat}, engine.tokenizer()).merged.empty();
    return as_it_is ? std::optional(chat[0].content) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Json describe(const Engine& engine) {
  const Abilities& can = engine.info().abilities;
  return {{"kind", can.engine},
          {"label", can.label},
          {"host", engine.server() != nullptr ? Json(engine.server()->place().host) : Json()},
          {"every_score", engine.every_score() != nullptr},
          {"odds", can.odds},
          {"own_tokens", can.own_tokens},
          {"goes_on", can.goes_on},
          {"missing_dials", Json::object_t(can.missing_dials.begin(), can.missing_dials.end())}};
}

Json describe(const Engine& engine, const std::string& source, const std::optional<std::string>& system) {
  const ModelInfo& info = engine.info();
  return {{"system_prompt", or_null(system)},
          {"name", info.name},
          {"source", source},
          {"engine", describe(engine)},
          {"revision", or_null(info.revision)},
          {"architecture", info.architecture},
          {"precision", info.precision},
          {"kernels", info.kernels},
          {"threads", info.threads},
          {"weights", info.weight_count},
          {"weight_bytes", info.weight_bytes},
          {"vocabulary", info.vocabulary},
          {"context", info.context},
          {"chats", info.chats},
          {"thinks", info.thinks}};
}

}  // namespace

Loader::Loader(ModelSource first, Shelf& shelf, Desk& desk, Progress terminal,
               std::function<void(const std::string&)> on_failure)
    : first_(std::move(first)),
      shelf_(shelf),
      desk_(desk),
      terminal_(std::move(terminal)),
      on_failure_(std::move(on_failure)) {}

Loader::~Loader() {
  closing_ = true;
  if (thread_.joinable()) thread_.join();
}

void Loader::start(bool patient) {
  std::unique_lock lock(mutex_);
  begin(first_);
  starter_waits_ = true;
  changed_.wait(lock, [&] { return progress_.is_null() || (downloading_ && !patient); });
  starter_waits_ = false;
  if (error_) throw Error("{}", *error_);
}

void Loader::wait() {
  const std::scoped_lock lock(mutex_);
  publish();
}

void Loader::retry() {
  const std::scoped_lock lock(mutex_);
  if (loaded_ || !progress_.is_null()) throw Error(Error::Kind::kConflict, "Loading has not failed.");
  begin(first_);
}

void Loader::switch_to(const ModelSource& source) {
  const std::scoped_lock lock(mutex_);
  if (!progress_.is_null())
    throw Error(Error::Kind::kConflict, "Another model is being loaded. Wait, or cancel that.");
  begin(source);
}

void Loader::cancel_switch() {
  cancelled_ = true;
}

void Loader::begin(const ModelSource& source) {
  if (thread_.joinable()) thread_.join();
  cancelled_ = false;
  error_.reset();
  progress_ = {{"state", "starting"}, {"name", source.name()}};
  publish();
  thread_ = std::thread([this, source] { work(source); });
}

// Two servers seldom fit on one GPU, so the old one goes first, and is brought back if the new one fails.
void Loader::work(const ModelSource& source) {
  std::optional<ModelSource> stopped;
  if (auto old = current(); old && source.starts_a_server() && old->engine->server() != nullptr &&
                            old->engine->server()->can_release()) {
    stopped = old->source;
    retire(old);
    old->engine->server()->release();
  }
  std::optional<std::string> error;
  for (const auto& attempt : {std::optional(source), stopped}) {
    try {
      if (attempt) load(*attempt);
      break;
    } catch (const std::exception& failure) {
      error =
          error ? fmt::format("{} Going back to {} failed too: {}", *error, attempt->name(), explain(failure))
                : explain(failure);
      cancelled_ = false;
    }
  }
  const std::scoped_lock lock(mutex_);
  if (error && !starter_waits_ && !closing_) on_failure_(*error);
  error_ = error;
  progress_ = nullptr;
  if (!loaded_) model_ = nullptr;
  publish();
}

void Loader::load(const ModelSource& source) {
  std::vector<std::string> notices;
  const Progress progress{.report = [this](const auto&... news) { report(news...); },
                          .notice =
                              [&](const std::string& notice) {
                                terminal_.notice(notice);
                                notices.push_back(notice);
                                const std::scoped_lock lock(mutex_);
                                if (!loaded_) notices_ = notices;
                              }};
  if (closing_) throw Error("The program is closing.");
  if (const auto warning = desk_.library.warning()) progress.notice(*warning);
  std::unique_ptr<Engine> engine = load_engine(source, progress);
  report(Progress::Step::kWarmingUp, engine->info().name, 0, 0);
  const std::optional<std::string> system = usual_system_prompt(*engine);
  warm_up(*engine, system);
  report(Progress::Step::kWarmingUp, engine->info().name, 0, 0);  // The last chance to cancel.

  ModelSource named = source;
  if (named.name().empty()) named.model = engine->info().name;
  if (named.address && named.address->name.empty())
    named.label = fmt::format("{} at {}", engine->info().name, named.address->url.authority());
  shelf_.remember(named, engine->info());
  const auto next = std::make_shared<Loaded>(std::move(engine), named, desk_);
  if (const auto old = current()) retire(old);
  const std::scoped_lock lock(mutex_);
  loaded_ = next;
  model_ = describe(*next->engine, named.name(), system);
  notices_ = notices;
}

// Requests that are under way keep it alive until they are done.
void Loader::retire(const std::shared_ptr<Loaded>& old) {
  old->tally.stop();
  old->probe.stop();
  old->wall.close();
  const std::scoped_lock lock(mutex_);
  loaded_.reset();
}

void Loader::report(Progress::Step step, const std::string& what, std::uint64_t done, std::uint64_t total) {
  if (closing_) throw Error("The program is closing.");
  if (cancelled_) throw Error("Loading was cancelled.");
  terminal_.report(step, what, done, total);
  const char* state = name_in(kSteps, step);
  const std::scoped_lock lock(mutex_);
  if (progress_["state"] == state && (total == 0 || Clock::now() - reported_at_ < kReportEvery)) return;
  reported_at_ = Clock::now();
  downloading_ = downloading_ || step == Progress::Step::kDownloading;
  progress_.update({{"state", state}, {"what", what}, {"done", done}, {"total", total}});
  publish();
}

Json Loader::describe_status() const {
  Json status = progress_.is_null() ? Json{{"state", error_ ? "failed" : "off"}} : progress_;
  if (!model_.is_null()) status = {{"state", "ready"}, {"model", model_}, {"switching", progress_}};
  if (error_) status["error"] = *error_;
  status["notices"] = notices_;
  return status;
}

void Loader::publish() {
  desk_.events.publish_state("model", {{"status", describe_status()}});
  changed_.notify_all();
}

std::shared_ptr<Loaded> Loader::current() const {
  const std::scoped_lock lock(mutex_);
  return loaded_;
}

std::shared_ptr<Loaded> Loader::loaded() const {
  const std::scoped_lock lock(mutex_);
  if (loaded_) return loaded_;
  throw Error(Error::Kind::kBusy,
              progress_.is_null() ? error_.value_or("No model is loaded.") : "The model is still loading.");
}

Json Loader::status() const {
  const std::scoped_lock lock(mutex_);
  return describe_status();
}

}  // namespace seeit
