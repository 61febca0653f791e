#include "models/model_loader.h"

#include "book/asking.h"
#include "engine/complete.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kReportEvery{200};

}  // namespace

void ModelLoader::close() {
  closing_ = true;
  if (thread_.joinable()) thread_.join();
}

void ModelLoader::start(bool patient) {
  Lock lock(mutex_);
  begin(first_);
  starter_waits_ = true;
  while (status_.is_loading() && (patient || !has_downloaded_)) changed_.wait(lock);
  starter_waits_ = false;
  if (const auto* failed = std::get_if<ModelStatus::Failed>(&status_.loader))
    throw Error("{}", failed->error);
}

void ModelLoader::go_without() {
  const Lock lock(mutex_);
  publish();
}

void ModelLoader::retry() {
  const Lock lock(mutex_);
  if (status_.model || status_.is_loading()) throw Error(Error::Kind::kConflict, "Loading has not failed.");
  begin(first_);
}

void ModelLoader::switch_to(const ModelSource& source) {
  const Lock lock(mutex_);
  if (status_.is_loading())
    throw Error(Error::Kind::kConflict, "Another model is being loaded. Wait, or cancel that.");
  begin(source);
}

void ModelLoader::begin(const ModelSource& source) {
  if (thread_.joinable()) thread_.join();
  cancelled_ = false;
  status_.loader = ModelStatus::Loading{source.name()};
  publish();
  thread_ = std::thread([this, source] { work(source); });
}

// Two servers seldom fit on one GPU, so the old one goes first, and is brought back if the new one fails.
void ModelLoader::work(const ModelSource& source) {
  std::optional<ModelSource> stopped;
  EngineServer* server = in_use_ ? in_use_->engine->server() : nullptr;
  if (server != nullptr && source.starts_a_server() && server->can_release()) {
    stopped = in_use_->source;
    hooks_.use_engine(nullptr, "");
    server->release();
    in_use_.reset();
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
  const Lock lock(mutex_);
  if (error && !starter_waits_ && !closing_) hooks_.on_failure(*error);
  status_.loader = ModelStatus::Idle{};
  if (error) status_.loader = ModelStatus::Failed{*error};
  if (!in_use_) status_.model.reset();
  publish();
}

void ModelLoader::load(const ModelSource& source) {
  std::vector<std::string> notices;
  const Progress progress{.report = [this](const auto&... news) { report(news...); },
                          .notice =
                              [&](const std::string& notice) {
                                hooks_.terminal.notice(notice);
                                notices.push_back(notice);
                                const Lock lock(mutex_);
                                if (!in_use_) status_.notices = notices;
                              }};
  if (closing_) throw Error("The program is closing.");
  if (const auto warning = hooks_.warning()) progress.notice(*warning);
  const std::shared_ptr<Engine> engine = load_engine(source, progress);
  report(Progress::Step::kWarmingUp, engine->info().name, 0, 0);
  const std::optional<std::string> system = usual_system_prompt(*engine);
  warm_up(*engine, system);
  report(Progress::Step::kWarmingUp, engine->info().name, 0, 0);  // This is the last chance to cancel.

  ModelSource named = source;
  if (named.name().empty()) named.model = engine->info().name;
  if (named.address && named.address->name.empty())
    named.label = fmt::format("{} at {}", engine->info().name, named.address->url.authority());
  registry_.remember(named, engine->info());
  hooks_.use_engine(engine, named.name());
  in_use_ = {named, engine};
  const Lock lock(mutex_);
  status_.model.emplace(*engine, named.name(), system);
  status_.notices = notices;
}

void ModelLoader::report(Progress::Step step, const std::string& what, std::uint64_t done,
                         std::uint64_t total) {
  if (closing_) throw Error("The program is closing.");
  if (cancelled_) throw Error("Loading was cancelled.");
  hooks_.terminal.report(step, what, done, total);
  const Lock lock(mutex_);
  auto& loading = std::get<ModelStatus::Loading>(status_.loader);
  if (loading.step == step && (total == 0 || Clock::now() - reported_at_ < kReportEvery)) return;
  reported_at_ = Clock::now();
  has_downloaded_ = has_downloaded_ || step == Progress::Step::kDownloading;
  loading = {loading.name, step, what, done, total};
  publish();
}

void ModelLoader::publish() {
  hooks_.on_status(status_);
  changed_.notify_all();
}

}  // namespace seeit
