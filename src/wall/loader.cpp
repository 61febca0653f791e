#include "wall/loader.h"

#include "engine/complete.h"

namespace seeit {
namespace {

constexpr std::chrono::milliseconds kReportEvery{200};

// What the page starts with: none for a base model, or for a template that refuses one.
std::optional<std::string> usual_system_prompt(const Engine& engine) {
  const std::vector<Message> chat = {{"system", "You are a helpful assistant. Keep it short."},
                                     {"user", "Hello"}};
  if (!engine.info().chats) return std::nullopt;
  try {
    engine.chat_template()->write({chat}, engine.tokenizer());
    return chat[0].content;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Json describe(const ModelInfo& info, const std::optional<std::string>& system) {
  return {{"system_prompt", or_null(system)},
          {"name", info.name},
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

Loader::Loader(Load load, Desk& desk, Progress terminal, std::function<void(const std::string&)> on_failure)
    : load_(std::move(load)),
      desk_(desk),
      terminal_(std::move(terminal)),
      on_failure_(std::move(on_failure)) {}

Loader::~Loader() {
  closing_ = true;
  if (thread_.joinable()) thread_.join();
}

void Loader::start() {
  std::unique_lock lock(mutex_);
  thread_ = std::thread([this] { load(); });
  changed_.wait(lock, [&] { return downloading_ || loaded_ || status_["state"] == "failed"; });
  if (!downloading_ && !loaded_) throw Error("{}", field<std::string>(status_, "error"));
}

void Loader::wait() {
  const std::scoped_lock lock(mutex_);
  set_status({{"state", "off"}});
}

void Loader::retry() {
  const std::scoped_lock lock(mutex_);
  if (status_["state"] != "failed" && status_["state"] != "off")
    throw Error(Error::Kind::kConflict, "Loading has not failed.");
  if (thread_.joinable()) thread_.join();
  notices_.clear();
  set_status({{"state", "starting"}});
  thread_ = std::thread([this] { load(); });
}

void Loader::load() {
  const Progress progress{.report = [this](const auto&... news) { report(news...); },
                          .notice =
                              [this](const std::string& notice) {
                                terminal_.notice(notice);
                                const std::scoped_lock lock(mutex_);
                                notices_.push_back(notice);
                              }};
  try {
    if (const auto warning = desk_.library.warning()) progress.notice(*warning);
    std::unique_ptr<Engine> engine = load_(progress);
    report(Progress::Step::kWarmingUp, engine->info().name, 0, 0);
    const std::optional<std::string> system = usual_system_prompt(*engine);
    warm_up(*engine, system);
    const std::scoped_lock lock(mutex_);
    loaded_ = std::make_unique<Loaded>(std::move(engine), desk_);
    set_status({{"state", "ready"}, {"model", describe(loaded_->wall.engine().info(), system)}});
  } catch (const std::exception& failure) {
    const std::scoped_lock lock(mutex_);
    if (downloading_ && !closing_) on_failure_(explain(failure));
    set_status({{"state", "failed"}, {"error", explain(failure)}});
  }
}

void Loader::report(Progress::Step step, const std::string& what, std::uint64_t done, std::uint64_t total) {
  if (closing_) throw Error("The program is closing.");
  terminal_.report(step, what, done, total);
  constexpr std::array kStates = {"downloading", "packing", "warming_up"};
  const char* state = kStates.at(static_cast<std::size_t>(step));
  const std::scoped_lock lock(mutex_);
  if (status_["state"] == state && Clock::now() - reported_at_ < kReportEvery) return;
  reported_at_ = Clock::now();
  downloading_ = downloading_ || step == Progress::Step::kDownloading;
  set_status({{"state", state}, {"what", what}, {"done", done}, {"total", total}});
}

void Loader::set_status(Json status) {
  status_ = std::move(status);
  status_["notices"] = notices_;
  desk_.events.publish_state("model", {{"status", status_}});
  changed_.notify_all();
}

Loaded& Loader::loaded() const {
  const std::scoped_lock lock(mutex_);
  if (!loaded_)
    throw Error(Error::Kind::kBusy,
                field<std::string>(
                    status_, "error",
                    status_["state"] == "off" ? "No model is loaded." : "The model is still loading."));
  return *loaded_;
}

Json Loader::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

}  // namespace seeit
