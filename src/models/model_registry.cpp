#include "models/model_registry.h"

#include "engine/served/launch.h"
#include "hub/catalogue.h"
#include "model/machine_speed.h"
#include "support/environment.h"
#include "support/machine.h"

namespace seeit {
namespace {

ModelFacts facts_of(const ModelInfo& info) {
  return {.weights = info.weight_count,
          .vocabulary = info.vocabulary,
          .context = info.context,
          .memory = info.weight_bytes,
          .active_weights = info.active_weight_count,
          .text_only = info.text_only};
}

// A server that is running knows best. Where it is not, or does not say, the hub may.
ModelFacts facts_of(EngineAddress address) {
  const bool can_start = !std::exchange(address.start, {}).empty();
  ModelFacts facts;
  try {
    const Connection connection(address);
    facts = facts_of(Launch(connection).connect({})->info);
  } catch (const Error& failure) {
    if (!can_start) facts.refusal = failure.what();
  }
  if (facts.weights > 0 || address.model.find('/') == std::string::npos) return facts;
  try {
    const ModelFacts hub = model_facts(address.model);
    constexpr int kBytesAtSixteenBits = 2;
    return {hub.weights, hub.vocabulary, facts.context > 0 ? facts.context : hub.context,
            kBytesAtSixteenBits * hub.weights, facts.refusal};
  } catch (const Error&) {
    return facts;
  }
}

}  // namespace

ModelRegistry::ModelRegistry(std::optional<fs::path> engines_file, EngineOptions options)
    : engines_file_(std::move(engines_file)), options_(options) {
  if (engines_file_) configured();  // A mistake in it shows at once, not on stage.
}

// Read each time, so that an edit needs no restart.
std::vector<EngineAddress> ModelRegistry::configured() const {
  const fs::path path = engines_file_.value_or(data_folder() / "engines.json");
  return engines_file_ || fs::exists(path) ? read_engines_file(path) : std::vector<EngineAddress>();
}

ModelSource ModelRegistry::find(const std::string& name) const {
  Lock lock(mutex_);
  const auto known = known_.find(name);
  ModelSource source = known != known_.end() ? known->second.source : ModelSource{name, options_};
  lock.unlock();
  try {
    for (const EngineAddress& address : configured()) {
      if (address.name == name) source = {.address = address};
    }
  } catch (const Error&) {
    return source;  // The list says what is wrong with the file.
  }
  return source;
}

ModelSource ModelRegistry::find(const std::string& name, bool builtin) const {
  ModelSource source = find(name);
  if (source.address) throw Error("{} is a served engine, so there is no other to choose.", name);
  if (!builtin && !(names_a_gguf(name) && has_llama_server()))
    throw Error("That needs a GGUF file, and a llama-server on the PATH or in SEEIT_LLAMA_SERVER.");
  source.builtin = builtin;
  return source;
}

bool ModelRegistry::has_engine_named(const std::string& name) const {
  return std::ranges::count(configured(), name, &EngineAddress::name) > 0;
}

ModelSource ModelRegistry::served(const std::string& where, const std::string& model,
                                  const std::string& api_key) const {
  for (EngineAddress& address : configured()) {
    if (address.name != where) continue;
    if (!model.empty()) address.model = model;
    if (address.api_key.empty()) address.api_key = checked_api_key(api_key);
    return {.address = address};
  }
  if (where.find_first_of(":.") == std::string::npos)
    throw Error("There is no engine named {}. Give a URL, or a name from the engines file.", excerpt(where));
  return {.address =
              EngineAddress{.url = engine_url(where), .model = model, .api_key = checked_api_key(api_key)}};
}

void ModelRegistry::remember(const ModelSource& source, const ModelInfo& info) {
  const Lock lock(mutex_);
  known_[source.name()] = {source, facts_of(info)};
}

ModelList ModelRegistry::list() const {
  using enum ModelList::Where;
  ModelList list{.has_llama_server = has_llama_server()};
  const auto add = [&](const std::string& name, ModelList::Where where) {
    if (std::ranges::count(list.models, name, &ModelList::Entry::name) == 0)
      list.models.push_back({name, where, names_a_gguf(name)});
  };
  try {
    for (const EngineAddress& address : configured()) add(address.name, kServed);
  } catch (const Error& failure) {
    list.problem = failure.what();
  }
  Lock lock(mutex_);
  for (const auto& [name, known] : known_)
    add(name, known.source.address || known.source.goes_to_llama_server() ? kServed : kLocal);
  lock.unlock();
  for (const ListedModel& model : list_models()) add(model.id, model.downloaded ? kLocal : kDownload);
  std::error_code none_trained;
  for (const auto& entry : fs::directory_iterator(trained_folder(), none_trained)) {
    if (fs::exists(entry.path() / "model.safetensors")) add(entry.path().string(), kLocal);
  }
  return list;
}

ModelFacts ModelRegistry::describe(const std::string& name) const {
  const ModelSource source = find(name);
  if (const Lock lock(mutex_); known_.contains(name) && (source.address || source.goes_to_llama_server()))
    return known_.at(name).facts;
  if (source.address) return facts_of(*source.address);
  try {
    return model_facts(name);
  } catch (const NotDownloaded&) {
    return {};
  } catch (const Error& failure) {
    return {.refusal = failure.what()};
  }
}

// Writing a token takes about as long as reading all the weights from memory.
std::optional<double> ModelRegistry::tokens_per_second(const ModelFacts& facts) const {
  constexpr double kShareOfBandwidth = 0.75;
  constexpr std::chrono::seconds kMeasureEvery{30};
  if (facts.bytes_per_token == 0 || facts.refusal) return std::nullopt;
  // A busy moment gives too low a figure, so a later look at the list measures again, and the best one
  // counts.
  const Lock lock(measuring_);
  if (Clock::now() > measure_again_at_ && available_memory() > 2 * BandwidthMeter::kBytes) {
    ThreadPool pool(options_.threads > 0 ? options_.threads : available_cores());
    bandwidth_ = std::max(bandwidth_, BandwidthMeter().measure(pool));
    measure_again_at_ = Clock::now() + kMeasureEvery;
  }
  if (bandwidth_ == 0) return std::nullopt;
  return kShareOfBandwidth * bandwidth_ / static_cast<double>(facts.bytes_per_token);
}

}  // namespace seeit
