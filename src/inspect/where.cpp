#include "inspect/where.h"

#include <algorithm>
#include <numeric>

namespace seeit {
namespace {

Task<std::vector<PartOutput>> parts_after(Engine& engine, const TokenIds& tokens) {
  const int last = static_cast<int>(tokens.size()) - 1;
  const std::shared_ptr<const Recording> recording =
      co_await record_from(engine, tokens, last, Recording::Keeps::kEverything);
  co_return split_by_part(require_model(engine), *recording, last, !engine.info().edits.steers.empty());
}

}  // namespace

Where::Where(Engine& engine, Subject subject)
    : engine_(engine), model_(require_model(engine)), subject_(std::move(subject)) {}

Task<> Where::find_direct_shares() {
  const TokenIds tokens = subject_.lead_up();
  standing_ = co_await standing_after(engine_, subject_, tokens, Reading::Urgency::kWatched);
  const std::vector<PartOutput> parts = co_await parts_after(engine_, tokens);
  const auto rival = subject_.rival.empty() ? std::nullopt : std::optional(subject_.rival[0]);
  const std::vector<double> shares = direct_shares(model_, parts, subject_.selection[0], rival);
  largest_share_.resize(shape().layers);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string& name = direct_.emplace_back(parts[index].part, shares[index]).first;
    if (name.find(':') == std::string::npos) continue;
    double& largest = largest_share_[ModelPart::named(name).layer];
    largest = std::max(largest, std::abs(shares[index]));
  }
}

// A layer is promising if its parts have large direct shares, or if its attention is missed.
double Where::promise_of(int layer) const {
  const auto mixer = off_.find({ModelPart::Kind::kMixer, layer});
  return largest_share_[layer] + (mixer == off_.end() ? 0 : std::abs(mixer->second.lead - standing_.lead));
}

// Whole layers come first, and then their heads.
std::vector<ModelPart> Where::next_parts() const {
  using enum ModelPart::Kind;
  std::vector<int> layers(shape().layers);
  std::iota(layers.begin(), layers.end(), 0);
  std::ranges::stable_sort(layers, std::greater{}, [&](int layer) { return promise_of(layer); });
  for (const int layer : layers) {
    if (!off_.contains({kMixer, layer})) return {{kMixer, layer}, {kMlp, layer}};
  }
  std::vector<ModelPart> heads;
  const auto layer = std::ranges::find_if(
      layers, [&](int each) { return shape().mixer(each).heads > 0 && !off_.contains({kHead, each}); });
  for (int head = 0; layer != layers.end() && head < shape().mixer(*layer).heads; ++head)
    heads.push_back({kHead, *layer, head});
  return heads;
}

Task<bool> Where::step() {
  if (direct_.empty()) {
    co_await find_direct_shares();
    co_return true;
  }
  const std::vector<ModelPart> parts = next_parts();
  if (parts.empty()) co_return false;
  std::vector<Replacement> replacements;
  std::ranges::transform(parts, std::back_inserter(replacements), Replacement::switching_off);
  const std::vector<Standing> standings = co_await reruns_.with(replacements);
  for (std::size_t index = 0; index < parts.size(); ++index) off_[parts[index]] = standings[index];
  co_return true;
}

Task<Pushes> pushes_of(Engine& engine, const TokenIds& tokens, const ModelPart& part) {
  constexpr std::size_t kShown = 5;
  require_editable(engine, {.off = {part}});
  const std::vector<PartOutput> parts = co_await parts_after(engine, tokens);
  const auto output = std::ranges::find(parts, part.name(), &PartOutput::part);
  if (output == parts.end()) throw Error("Choose a head or an MLP.");
  std::vector<float> scores(engine.info().vocabulary);
  ThreadPool this_thread(1);
  require_model(engine).score(output->hidden, scores, this_thread);
  const double mean = std::reduce(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
  TokenIds ids(scores.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::erase_if(ids, [&](TokenId id) { return engine.tokenizer().bytes(id).empty(); });
  const auto hardest = [&](float sign) {
    const auto end = ids.begin() + static_cast<std::ptrdiff_t>(std::min(kShown, ids.size()));
    std::ranges::partial_sort(ids, end, std::greater{}, [&](TokenId id) { return sign * scores[id]; });
    std::vector<Push> pushes;
    for (auto id = ids.begin(); id != end; ++id)
      pushes.push_back({*id, engine.tokenizer().label(*id), scores[*id] - mean});
    return pushes;
  };
  co_return {hardest(1), hardest(-1)};
}

}  // namespace seeit
