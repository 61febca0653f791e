// The check before a talk. It sets up just what `seeit serve` would, and tries each thing that could spoil
// it.
#include <thread>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/complete.h"
#include "engine/served/connection.h"
#include "support/environment.h"
#include "support/machine.h"

namespace seeit::cli {
namespace {

constexpr int kTrialTokens = 48;
constexpr double kReadingSpeed = 5;  // Tokens a second. Below it, a room waits for the model.
constexpr std::uint64_t kEnoughDisk = std::uint64_t{200} << 20;

class Checklist {
 public:
  explicit Checklist(bool quiet) : quiet_(quiet) {}

  // `check` says what it found, or throws what is wrong.
  bool add(const char* name, const std::function<std::string()>& check) {
    bool ok = true;
    std::string found;
    try {
      found = check();
    } catch (const std::exception& failure) {
      ok = false;
      found = explain(failure);
    }
    if (!quiet_) fmt::print("{:<7}{:<9}{}\n", ok ? "ok" : "FAILED", name, harmless(found));
    std::fflush(stdout);
    checks_.push_back({{"name", name}, {"ok", ok}, {"found", found}});
    failures_ += ok ? 0 : 1;
    return ok;
  }

  void finish() const {
    if (quiet_) fmt::print("{}\n", dump({{"ok", failures_ == 0}, {"checks", checks_}}));
    if (failures_ > 0) throw Error("{} of {} checks failed.", failures_, checks_.size());
  }

 private:
  bool quiet_;
  Json checks_ = Json::array();
  int failures_ = 0;
};

Timing trial(Engine& engine, double temperature, int tokens) {
  const Book book{.question = {.text = "Write a long story about a lighthouse."}};
  const Dials dials{.temperature = temperature, .max_tokens = tokens};
  const Request request{.prompt = prompt_for(book, {}, text_of(engine)).ids, .dials = dials};
  return wait_for([&] { return complete(engine, request); }).ending.timing;
}

std::string check_speed(Engine& engine) {
  const Timing timing = trial(engine, 0, kTrialTokens);
  if (timing.decoded == 0) throw Error("The model wrote too little to time.");
  const double speed = 1000 * timing.decoded / timing.decode_ms;
  if (speed < kReadingSpeed)
    throw Error("{:.1f} tokens a second is slower than people read. Use a smaller model.", speed);
  return fmt::format("{:.1f} tokens a second, over {} tokens", speed, timing.decoded);
}

std::string check_disk() {
  const SettingStore settings(database_path());
  settings.save("checked at", now_ms());
  const std::uint64_t free = fs::space(data_folder()).available;
  if (free < kEnoughDisk) throw Error("Only {} is free in {}.", format_bytes(free), data_folder().string());
  return fmt::format("{} free in {}, and saving works", format_bytes(free), data_folder().string());
}

std::string check_link(Service& service, bool shared) {
  const Url url = parse_url(service.gate().outside_origin());
  std::thread serving([&] { service.run(); });
  const std::unique_ptr<std::thread, std::function<void(std::thread*)>> stop(&serving,
                                                                             [&](std::thread* thread) {
                                                                               service.stop();
                                                                               thread->join();
                                                                             });
  const Connection connection({.url = url}, "The wall");
  if (member(connection.get("/health"), "instance") != service.health().instance())
    throw Error("{} does not lead to this wall.", url.origin());
  if (shared && url.host == "127.0.0.1")
    throw Error("This machine is on no network, so no phone can reach it.");
  return fmt::format("{} answers from this machine{}", url.origin(),
                     shared ? ". Try the room's link on a phone too" : "");
}

}  // namespace

void check(const ServeOptions& options) {
  Checklist list(options.json);
  ModelRegistry registry = registry_for(options.model);
  std::optional<Service> service;
  const auto set_up = [&](const ServiceOptions& how) {
    service.emplace(how, registry, source_for(options.model, registry), terminal_progress(), print_error);
  };
  std::optional<Error> no_port;
  try {
    set_up(options.service);
  } catch (const Error& failure) {
    no_port = failure;
    set_up({.port = 0});
  }

  ModelLoader& loader = service->loader();
  const bool loaded = list.add("model", [&] {
    const Clock::time_point began = Clock::now();
    loader.start(true);
    const ModelInfo info = service->app().model()->engine->info();
    return fmt::format("{} is ready after {:.1f} s, with a context of {}{}", info.name,
                       std::chrono::duration<double>(Clock::now() - began).count(), info.context,
                       info.abilities.odds ? "" : ". It reports no odds");
  });
  if (loaded) {
    Engine& engine = *service->app().model()->engine;
    list.add("warm-up", [&] {
      return fmt::format("first token in {:.0f} ms greedy, and {:.0f} ms sampled",
                         trial(engine, 0, 1).total_ms, trial(engine, 1, 1).total_ms);
    });
    list.add("speed", [&] { return check_speed(engine); });
  }
  list.add("disk", check_disk);
  if (loaded || no_port) {
    list.add("link",
             [&] { return no_port ? throw Error(*no_port) : check_link(*service, options.service.share); });
  }
  list.finish();
}

}  // namespace seeit::cli
