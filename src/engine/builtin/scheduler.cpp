#include "engine/builtin/scheduler.h"

#include <algorithm>

namespace seeit {
namespace {

bool can_advance(ScheduledJob& job) {
  const auto has_prediction = [](const Lane& lane) { return !lane.predictions.empty(); };
  const Clock::time_point now = Clock::now();
  return std::ranges::all_of(job.lanes, has_prediction) && job.poll(now) <= now && !job.finished;
}

bool holds_pages(const ScheduledJob& job) {
  return std::ranges::any_of(job.lanes, [](const Lane& lane) { return !lane.done.pages.empty(); });
}

// A pass that skips layers takes more tokens in the same time.
int chunk_for(const ScheduledJob& job, const Lane& lane, const ModelConfig& config) {
  if (job.background && !job.trial) return Scheduler::kBackgroundChunkTokens;
  const int layers_run = std::max(config.layers - lane.rerun_from.value_or(0), (config.layers + 3) / 4);
  return Scheduler::chunk_tokens(config) * config.layers / layers_run;
}

bool can_be_a_twin(const Lane& lane) {
  return lane.next_wanted + 1 == std::ssize(lane.tokens) && !lane.trace && lane.most_borrowed == INT32_MAX;
}

}  // namespace

// An expert gets only its share of a chunk, and needs enough tokens to make reading its weights worth while.
int Scheduler::chunk_tokens(const ModelConfig& config) {
  constexpr int kMostTimes = 4;
  const ExpertsShape& experts = config.experts;
  return kChunkTokens * (experts.count == 0 ? 1 : std::min(experts.count / experts.chosen, kMostTimes));
}

Clock::time_point Scheduler::run_pass() {
  ++pass_;
  const Clock::time_point now = Clock::now();
  Clock::time_point next_pass = Clock::time_point::max();
  std::vector<Entry*> ready;
  for (Entry& entry : entries_) {
    const Clock::time_point due = entry.job->poll(now);
    if (entry.job->finished) continue;
    next_pass = std::min(next_pass, due);
    entry.ready = due <= now;
    if (entry.ready) ready.push_back(&entry);
  }
  retire_finished();

  // Background jobs sit out while a watched answer is ready, since even sharing a pass would slow it.
  if (std::ranges::any_of(ready, [](const Entry* entry) { return !entry->job->background; })) {
    for (Entry* entry : ready) entry->ready = !entry->job->background;
    std::erase_if(ready, [](const Entry* entry) { return !entry->ready; });
  }
  // The watched answer that has waited longest goes first. Background ones go in order of arrival, so that
  // few hold memory at once.
  std::ranges::stable_sort(ready, {}, [](const Entry* entry) {
    return entry->job->background ? entry->arrival : entry->last_pass;
  });
  std::vector<Slot> slots;
  try {
    slots = plan(ready);
    if (!slots.empty()) run(slots);
  } catch (const std::exception& failure) {
    for (const Entry* entry : ready) {
      if (entry->last_pass == pass_ || slots.empty()) entry->job->fail(explain(failure));
    }
  }

  job_pool_.run(static_cast<int>(ready.size()), [&](int index) {
    ScheduledJob& job = *ready[index]->job;
    try {
      while (can_advance(job)) job.advance();
    } catch (const std::exception& failure) {
      job.fail(explain(failure));
    }
  });
  retire_finished();
  return next_pass;
}

std::vector<Scheduler::Slot> Scheduler::plan(const std::vector<Entry*>& ready) {
  std::vector<Slot> slots;
  int single_tokens = 0;
  int chunk_tokens = 0;
  for (Entry* entry : ready) {
    for (Lane& lane : entry->job->lanes) {
      // Only this thread may free the cache's pages.
      if (const auto length = std::exchange(lane.parts_at, std::nullopt);
          length && *length < lane.done.size())
        lane.done = lane.done.prefix(lane.done.reach(*length));
      if (!lane.predictions.empty() || lane.missing() == 0 || entry->job->finished) continue;
      // All the tokens of a pass begin at the same layer.
      if (!slots.empty() && slots[0].lane->rerun_from.value_or(0) != lane.rerun_from.value_or(0)) continue;
      const auto twin = std::ranges::find_if(slots, [&](const Slot& slot) {
        return can_be_a_twin(lane) && can_be_a_twin(*slot.lane) && slot.lane->tokens == lane.tokens &&
               slot.lane->done.edits == lane.done.edits;
      });
      if (twin != slots.end()) {
        twin->twins.push_back(&lane);
        entry->last_pass = pass_;
        continue;
      }
      if (lane.done.size() < std::min(lane.next_wanted, lane.most_borrowed)) borrow_prefix(lane);
      const bool single = lane.missing() == 1;
      const int chunk = chunk_for(*entry->job, lane, model_.config());
      const int count =
          std::min(lane.missing(), single ? kBatchTokens - single_tokens : chunk - chunk_tokens);
      if (count <= 0 || !make_room(*entry, lane, count)) continue;
      if (!entry->job->trial && lane.done.is_recurrent) keep_states(lane, count);
      (single ? single_tokens : chunk_tokens) += count;
      slots.push_back({.job = entry->job.get(), .lane = &lane, .count = count});
      entry->last_pass = pass_;
    }
  }
  return slots;
}

void Scheduler::borrow_prefix(Lane& lane) {
  const auto consider = [&](const Sequence& other) {
    if (other.edits != lane.done.edits) return;
    const int shared = other.reach(
        std::min({common_prefix(other.tokens, lane.tokens), lane.next_wanted, lane.most_borrowed}));
    if (shared <= lane.done.size()) return;
    lane.reused += shared - lane.done.size();
    lane.done = other.prefix(shared);
  };
  for (const Sequence& sequence : recent_.sequences()) consider(sequence);
  for (const Entry& entry : entries_) {
    for (const Lane& other : entry.job->lanes) {
      if (!other.rerun_from) consider(other.done);
    }
  }
}

void Scheduler::keep_states(Lane& lane, int count) {
  for (int length = lane.done.size() + 1; length <= lane.done.size() + count; ++length) {
    const auto marked = lane.checkpoints.find(length);
    if (marked == lane.checkpoints.end() && length % kCheckpointTokens != 0) continue;
    const KeptState::Kind kind =
        marked == lane.checkpoints.end() ? KeptState::Kind::kBetween : marked->second;
    while (!cache_.keep_state(lane.done, length, kind)) {
      if (!recent_.forget_oldest()) return;
    }
  }
}

bool Scheduler::forget_some_states() {
  return std::any_of(entries_.rbegin(), entries_.rend(), [](const Entry& entry) {
    return std::ranges::any_of(entry.job->lanes,
                               [](Lane& lane) { return lane.done.forget_earlier_states(); });
  });
}

// Past the budget, recent answers lose their pages first, then every job its earlier states, then paused and
// younger jobs their pages. Those lose only time: running the same tokens again gives the same numbers.
bool Scheduler::make_room(Entry& entry, Lane& lane, int count) {
  while (!cache_.reserve(lane.done, count)) {
    if (recent_.forget_oldest() || forget_some_states()) continue;
    const auto is_rival = [&](const Entry& other) { return &other != &entry && holds_pages(*other.job); };
    const auto victim = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& other) {
      return is_rival(other) && other.last_pass != pass_ && (!other.ready || other.arrival > entry.arrival);
    });
    if (victim == entries_.rend()) {
      if (std::ranges::none_of(entries_, is_rival)) {
        entry.job->fail("There is too little memory for this answer's KV cache. Start a new conversation.");
      }
      return false;
    }
    for (Lane& other : victim->job->lanes) other.done = other.done.prefix(0);
  }
  return true;
}

void Scheduler::run(const std::vector<Slot>& slots) {
  std::vector<Extension> batch;
  batch.reserve(slots.size());
  for (const Slot& slot : slots) {
    Lane& lane = *slot.lane;
    const int unread = std::min(lane.next_wanted, lane.recorded_from) - lane.done.size();
    batch.push_back({&lane.done, std::span(lane.tokens).subspan(lane.done.size(), slot.count),
                     slot.count == lane.missing() ? lane.trace.get() : nullptr, lane.hooks,
                     std::clamp(unread, 0, slot.count)});
  }
  const std::vector<float> hidden =
      model_.forward(batch, cache_, pool_, slots[0].lane->rerun_from.value_or(0));

  // Only the positions that a job asked for are scored: for a prompt, that is the last.
  const std::ptrdiff_t width = model_.config().width;
  const std::size_t vocabulary = model_.config().vocabulary;
  const auto wanted_in = [](const Slot& slot) {
    return std::max(0, slot.lane->done.size() - slot.lane->next_wanted);
  };
  std::vector<float> wanted;
  auto slot_end = hidden.begin();
  for (std::size_t index = 0; index < slots.size(); ++index) {
    slot_end += (slots[index].count - batch[index].unread) * width;
    wanted.insert(wanted.end(), slot_end - wanted_in(slots[index]) * width, slot_end);
  }
  const std::size_t score_count = wanted.size() / width * vocabulary;
  const std::shared_ptr<float[]> scores(new float[score_count]);
  if (!wanted.empty()) model_.score(wanted, {scores.get(), score_count}, pool_);

  std::ptrdiff_t row = 0;
  for (const Slot& slot : slots) {
    Lane& lane = *slot.lane;
    for (; wanted_in(slot) > 0; ++lane.next_wanted, ++row) {
      const auto state = std::span(wanted).subspan(row * width, width);
      lane.predictions.push_back({.hidden = std::make_shared<HiddenState>(state),
                                  .scores = {scores.get() + row * vocabulary, vocabulary},
                                  .scores_owner = scores});
    }
    for (Lane* twin : slot.twins) {
      const int reused = twin->reused;
      *twin = lane;
      twin->reused = std::max(reused, lane.reused);
    }
    if (lane.predictions.empty()) slot.job->report_prefill();
  }
}

void Scheduler::retire_finished() {
  entries_.remove_if([&](const Entry& entry) {
    if (!entry.job->finished) return false;
    for (Lane& lane : entry.job->lanes) {
      if (!entry.job->trial && !lane.rerun_from) recent_.remember(std::move(lane.done));
    }
    // A Control may keep the job alive on another thread, but only this thread may free the cache's pages.
    entry.job->lanes.clear();
    return true;
  });
}

void Scheduler::fail_all(const std::string& message) {
  for (const Entry& entry : entries_) entry.job->fail(message);
  retire_finished();
}

}  // namespace seeit
