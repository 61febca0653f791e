#include "inspect/reruns.h"

#include "model/transformer.h"

namespace seeit {

Task<> Reruns::record() {
  // These stay in the cache, so that a patch need not run the tokens before it.
  std::vector<Reading> readings =
      readings_for(engine_, subject_, subject_.lead_up(), Reading::Urgency::kWatched);
  std::vector<std::shared_ptr<Recording>> recordings;
  for (Reading& reading : readings) {
    const auto end = static_cast<int>(reading.prompt.size() + reading.given.size());
    reading.recording = recordings.emplace_back(
        std::make_shared<Recording>(require_model(engine_).config(), 0, end, Recording::Keeps::kResiduals));
  }
  co_await engine_.read(std::move(readings));
  recordings_ = std::move(recordings);
}

Task<std::vector<Standing>> Reruns::with(const std::vector<Replacement>& replacements) {
  if (recordings_.empty()) co_await record();
  const std::vector<Reading> plain = readings_for(engine_, subject_, subject_.lead_up());
  std::vector<Reading> batch;
  for (const Replacement& replacement : replacements) {
    for (std::size_t index = 0; index < plain.size(); ++index) {
      batch.emplace_back(plain[index]).rerun =
          std::make_shared<Rerun>(recordings_[index], replacement, require_model(engine_).config());
    }
  }
  const std::vector<Readout> readouts = co_await engine_.read(std::move(batch));
  std::vector<Standing> standings;
  for (std::size_t first = 0; first < readouts.size(); first += plain.size())
    standings.push_back(standing_in(std::span(readouts).subspan(first, plain.size()), subject_));
  co_return standings;
}

Task<std::shared_ptr<const Recording>> record_from(Engine& engine, const TokenIds& tokens, int first,
                                                   Recording::Keeps keeps) {
  const auto recording = std::make_shared<Recording>(require_model(engine).config(), first,
                                                     static_cast<int>(tokens.size()), keeps);
  co_await read(engine, {.prompt = tokens, .recording = recording});
  co_return recording;
}

}  // namespace seeit
