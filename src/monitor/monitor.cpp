#include "monitor/monitor.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "conversation/activity.h"

namespace seeit {
namespace {

using namespace std::chrono_literals;

constexpr auto kMachineEvery = 250ms;
constexpr auto kEngineEvery = 1s;
constexpr auto kRestAfter = 10s;
constexpr std::int64_t kKeptMs = 120'000;
constexpr int kReadsPerSearch = 3;  // Ollama starts a process for each model that it loads.

double seconds_since(Clock::time_point& last) {
  const Clock::time_point now = Clock::now();
  return std::chrono::duration<double>(now - std::exchange(last, now)).count();
}

template <class Sample>
void keep(std::deque<Sample>& samples, Sample sample) {
  const std::int64_t now = sample.time_ms = now_ms();
  samples.push_back(std::move(sample));
  while (samples.front().time_ms < now - kKeptMs) samples.pop_front();
}

template <class Sample>
std::vector<Sample> after(const std::deque<Sample>& samples, std::int64_t time_ms) {
  std::vector<Sample> later;
  std::ranges::copy_if(samples, std::back_inserter(later),
                       [&](const Sample& sample) { return sample.time_ms > time_ms; });
  return later;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace

Monitor::~Monitor() {
  {
    const Lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

Readings Monitor::since(std::int64_t time_ms) {
  const Lock lock(mutex_);
  looked_at_ = Clock::now();
  if (threads_.empty()) {
    // Each has a thread of its own, since an engine that hangs must not freeze this machine's charts.
    threads_.emplace_back([this] { repeat(kMachineEvery, [this] { read_machine(); }); });
    threads_.emplace_back([this] { repeat(kEngineEvery, [this] { read_engine(); }); });
  }
  return {.now_ms = now_ms(),
          .host = host_name(),
          .engine = watched_,
          .machine = after(machine_, time_ms),
          .served = after(served_, time_ms)};
}

void Monitor::repeat(std::chrono::milliseconds interval, const std::function<void()>& read) {
  Lock lock(mutex_);
  while (!closing_) {
    if (Clock::now() - looked_at_ <= kRestAfter) {
      lock.unlock();
      read();
      lock.lock();
    }
    for (const auto due = Clock::now() + interval; !closing_ && Clock::now() < due;)
      changed_.wait_until(lock, due);
  }
}

std::optional<ProgramUse> Monitor::use_of(const std::vector<int>& processes,
                                          const std::map<int, double>& before, double seconds) {
  double busy = 0;
  std::uint64_t bytes = 0;
  for (const int id : processes) {
    const std::optional<ProcessUse> use = read_process(id);
    if (!use) continue;
    if (before.contains(id)) busy += std::max(0.0, use->cpu_seconds - before.at(id));
    cpu_seconds_[id] = use->cpu_seconds;
    bytes += use->bytes;
  }
  if (bytes == 0) return std::nullopt;
  return ProgramUse{.cores = busy / seconds, .bytes = bytes};
}

void Monitor::read_machine() {
  if (!gpus_) gpus_.emplace();
  const double seconds = seconds_since(machine_read_at_);
  Lock lock(mutex_);
  const std::vector<int> engine_processes = engine_processes_;
  lock.unlock();

  const std::map<int, double> cpu_before = std::exchange(cpu_seconds_, {});
  MachineSample sample{.gpus = gpus_->read(),
                       .memory = read_memory_use(),
                       .seeit = use_of({getpid()}, cpu_before, seconds),
                       .engine = use_of(engine_processes, cpu_before, seconds)};
  const std::vector<CoreTimes> before = std::exchange(cores_, read_cores());
  for (std::size_t core = 0; core < std::min(before.size(), cores_.size()); ++core) {
    const auto all = static_cast<double>(cores_[core].all - before[core].all);
    const auto busy = static_cast<double>(cores_[core].busy - before[core].busy);
    sample.cores.push_back(std::round(100 * std::clamp(busy / std::max(all, 1.0), 0.0, 1.0)) / 100);
  }
  lock.lock();
  // The first reading after a rest has nothing to be compared with.
  if (seconds < std::chrono::duration<double>(kRestAfter).count()) keep(machine_, std::move(sample));
}

void Monitor::read_engine() {
  const std::shared_ptr<const Engine> engine = engine_();
  const EngineServer* server = engine ? engine->server() : nullptr;
  const EngineServer::Place where = server != nullptr ? server->place() : EngineServer::Place();
  const bool here = where.on_this_machine;
  const bool search = here && engine_reads_++ % kReadsPerSearch == 0;
  std::vector<int> processes = search ? processes_behind(where.port) : std::vector<int>();

  const double seconds = seconds_since(engine_read_at_);
  const std::map<std::string, double> before = std::exchange(totals_, {});
  WatchedEngine watched{.host = where.host};
  EngineSample sample;
  try {
    if (server != nullptr) {
      watched.label = engine->info().abilities.label;
      sample.readings = server->readings();
    }
  } catch (const std::exception& failure) {
    watched.problem = explain(failure);
  }
  for (EngineReading& reading : sample.readings) {
    if (reading.kind != EngineReading::Kind::kTotal) continue;
    const std::string name = where.host + reading.name;
    const double total = totals_[name] = reading.value;
    reading.value = before.contains(name) ? std::max(0.0, total - before.at(name)) / seconds : kUnknown;
  }
  const Lock lock(mutex_);
  if (!watched_ || watched_->host != watched.host) served_.clear();
  if (search || !here) engine_processes_ = std::move(processes);
  watched_ = server != nullptr ? std::optional(std::move(watched)) : std::nullopt;
  if (!sample.readings.empty()) keep(served_, std::move(sample));
}

}  // namespace seeit
