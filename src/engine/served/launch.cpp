#include "engine/served/launch.h"

#include <thread>

#include "support/environment.h"

namespace seeit {
namespace {

constexpr std::chrono::minutes kTimeToStart{15};  // vLLM may download a model and compile its kernels.
constexpr std::chrono::seconds kTimeToStop{60};
constexpr std::chrono::milliseconds kLookEvery{200};
constexpr int kNotFound = 127;

}  // namespace

Launch::~Launch() {
  try {
    if (process_) stop();
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
  }
}

std::filesystem::path Launch::log(std::string_view verb) const {
  return cache_folder() / "logs" / fmt::format("{}-{}.log", verb, connection_.address().url.port);
}

// Every kind of server has /v1/models, so each is recognised by something that only it has.
std::unique_ptr<Adapter> Launch::detect(const Progress& progress) const {
  const Json models = connection_.get("/v1/models");
  const Json& list = member(models, "data");
  const Json owner = list.is_array() && !list.empty() ? member(list[0], "owned_by") : Json();
  if (owner == "vllm") return adapt_vllm(connection_, models);
  if (owner == "koboldcpp") return adapt_koboldcpp(connection_, models);  // It imitates the next two.
  if (owner == "seeit")
    return adapt_openai(connection_, models);  // Another wall has only some of llama-server's routes.
  const auto extra = [&](const char* path) {
    try {
      return connection_.get(path);
    } catch (const EngineAway&) {
      throw;
    } catch (const Error&) {
      return Json();  // A gateway may answer an unknown route in any way.
    }
  };
  const Json props = extra("/props");
  if (member(props, "role") == "router") return adapt_llama_router(connection_, progress);
  if (member(props, "default_generation_settings").contains("n_ctx") && list.size() == 1)
    return adapt_llama_server(connection_, props);
  if (member(extra("/api/version"), "version").is_string()) {
    if (const Json tags = extra("/api/tags"); member(tags, "models").is_array())
      return adapt_ollama(connection_, tags);
  }
  return adapt_openai(connection_, models);
}

std::unique_ptr<Adapter> Launch::connect(const Progress& progress) {
  const EngineAddress& address = connection_.address();
  const Clock::time_point deadline = Clock::now() + kTimeToStart;
  while (true) {
    try {
      return detect(progress);
    } catch (const EngineBusy&) {
      throw;
    } catch (const EngineAway&) {
      if (address.start.empty() || Clock::now() > deadline) throw;
    }
    if (!process_) process_.emplace(address.start, address.variables, log("start"));
    // A command such as systemctl returns at once, and its engine comes up later.
    const int status = process_->exit_status().value_or(0);
    if (status == kNotFound && address.start[0] != "sh") {
      throw Error("{} is not installed. Correct SEEIT_LLAMA_SERVER, or use --engine builtin.",
                  address.start[0]);
    }
    if (status != 0)
      throw Error("Starting {} failed with status {}. {}", address.name, status, process_->last_words());
    progress.report(Progress::Step::kStarting, address.name, 0, 0);
    std::this_thread::sleep_for(kLookEvery);
  }
}

bool Launch::can_stop() const {
  const Lock lock(mutex_);
  return process_ || !connection_.address().stop.empty();
}

void Launch::stop() {
  const Lock lock(mutex_);
  if (const std::vector<std::string>& command = connection_.address().stop; !command.empty()) {
    Process stopping(command, {}, log("stop"));
    for (const auto deadline = Clock::now() + kTimeToStop;
         !stopping.exit_status() && Clock::now() < deadline;)
      std::this_thread::sleep_for(kLookEvery / 10);
  }
  process_.reset();
}

}  // namespace seeit
