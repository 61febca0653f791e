#include "engine/background_jobs.h"

namespace seeit {

// Where the engine leaves its news of one job. The engine may hold it after the job's owner is gone.
struct BackgroundJobs::Inbox {
  Mutex mutex;
  Runner* reader GUARDED_BY(mutex) = nullptr;
  std::optional<Prefill> prefill GUARDED_BY(mutex);
  std::vector<Token> tokens GUARDED_BY(mutex);
  std::optional<Ending> ending GUARDED_BY(mutex);

  static Listener listener(const std::shared_ptr<Inbox>& inbox) {
    return {.on_prefill =
                [inbox](const Prefill& prefill) {
                  const Lock lock(inbox->mutex);
                  inbox->prefill = prefill;
                  if (inbox->reader != nullptr) inbox->reader->wake();
                },
            .on_token =
                [inbox](Token token, const Timing&) {
                  const Lock lock(inbox->mutex);
                  inbox->tokens.push_back(std::move(token));
                },
            .on_end =
                [inbox](Ending ending) {
                  const Lock lock(inbox->mutex);
                  inbox->ending = std::move(ending);
                  if (inbox->reader != nullptr) inbox->reader->wake();
                }};
  }

  void set_reader(Runner* runner) {
    const Lock lock(mutex);
    reader = runner;
  }

  std::pair<std::optional<Prefill>, std::optional<Completion>> take() {
    const Lock lock(mutex);
    if (!ending) return {std::exchange(prefill, std::nullopt), std::nullopt};
    return {std::nullopt, Completion{std::move(tokens), *ending}};
  }
};

BackgroundJobs::BackgroundJobs(Engine& engine, MainLoop* loop)
    : engine_(engine), runner_(loop, [this] { return step(); }) {}

BackgroundJobs::~BackgroundJobs() {
  cancel();
}

void BackgroundJobs::add(BackgroundJob job) {
  const Lock lock(mutex_);
  jobs_.push_back(std::make_shared<BackgroundJob>(std::move(job)));
  runner_.wake();
}

void BackgroundJobs::cancel() {
  const Lock lock(mutex_);
  jobs_.clear();
  if (const auto inbox = std::exchange(inbox_, nullptr)) inbox->set_reader(nullptr);
  if (const auto control = std::exchange(control_, nullptr)) control->stop();
}

void BackgroundJobs::begin(const std::shared_ptr<BackgroundJob>& job) {
  Request request = job->prepare();
  request.background = true;
  const Lock lock(mutex_);
  if (jobs_.empty() || jobs_.front() != job) return;
  const auto inbox = std::make_shared<Inbox>();
  inbox->set_reader(&runner_);
  control_ = engine_.generate(std::move(request), Inbox::listener(inbox));
  inbox_ = inbox;
}

Clock::time_point BackgroundJobs::step() {
  Lock lock(mutex_);
  if (jobs_.empty()) return Clock::time_point::max();
  const std::shared_ptr<BackgroundJob> job = jobs_.front();
  const std::shared_ptr<Inbox> inbox = inbox_;
  lock.unlock();
  try {
    if (!inbox) {
      begin(job);
      return Clock::now();
    }
    const auto [prefill, completion] = inbox->take();
    if (prefill) job->on_prefill(*prefill);
    if (!completion) return Clock::time_point::max();
    if (completion->ending.stop == Stop::kError) throw Error("{}", completion->ending.detail);
    job->finish(*completion);
  } catch (const std::exception& failure) {
    job->fail(explain(failure));
  }
  lock.lock();
  if (!jobs_.empty() && jobs_.front() == job) {
    jobs_.pop_front();
    inbox_.reset();
    control_.reset();
  }
  return Clock::now();
}

}  // namespace seeit
