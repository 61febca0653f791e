#include "wall/shelf.h"

#include "engine/served/launch.h"
#include "hub/catalogue.h"
#include "hub/model_facts.h"
#include "support/environment.h"

namespace seeit {
namespace {

Json known_or_null(std::uint64_t figure) {
  return figure > 0 ? Json(figure) : Json();
}

Json to_json(const ModelFacts& facts) {
  return {{"weights", known_or_null(facts.weights)},
          {"vocabulary", known_or_null(facts.vocabulary)},
          {"context", known_or_null(facts.context)},
          {"memory", known_or_null(facts.memory)},
          {"problem", or_null(facts.refusal)}};
}

ModelFacts facts_of(const ModelInfo& info) {
  return {info.weight_count, info.vocabulary, info.context, info.weight_bytes};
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

Shelf::Shelf(std::optional<fs::path> engines_file, EngineOptions options)
    : engines_file_(std::move(engines_file)), options_(options) {
  if (engines_file_) configured();  // A mistake in it shows at once, not on stage.
}

// Read each time, so that an edit needs no restart.
std::vector<EngineAddress> Shelf::configured() const {
  const fs::path path = engines_file_.value_or(data_folder() / "engines.json");
  return engines_file_ || fs::exists(path) ? read_engines_file(path) : std::vector<EngineAddress>();
}

ModelSource Shelf::find(const std::string& name) const {
  std::unique_lock lock(mutex_);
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

ModelSource Shelf::served(const std::string& where, const std::string& model,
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

void Shelf::remember(const ModelSource& source, const ModelInfo& info) {
  const std::scoped_lock lock(mutex_);
  known_[source.name()] = {source, to_json(facts_of(info))};
}

Json Shelf::list() const {
  Json models = Json::array();
  const auto add = [&](const std::string& name, const char* where) {
    if (std::ranges::none_of(models, [&](const Json& model) { return model["name"] == name; }))
      models.push_back({{"name", name}, {"where", where}});
  };
  Json problem;
  try {
    for (const EngineAddress& address : configured()) add(address.name, "served");
  } catch (const Error& failure) {
    problem = failure.what();
  }
  std::unique_lock lock(mutex_);
  for (const auto& [name, known] : known_)
    add(name, known.source.address || known.source.is_gguf() ? "served" : "local");
  lock.unlock();
  for (const ListedModel& model : list_models()) add(model.id, model.downloaded ? "local" : "download");
  return {{"models", std::move(models)}, {"problem", std::move(problem)}};
}

Json Shelf::describe(const std::string& name) const {
  const ModelSource source = find(name);
  if (source.address || source.is_gguf()) {
    std::unique_lock lock(mutex_);
    if (const auto known = known_.find(name); known != known_.end()) return known->second.facts;
    lock.unlock();
    return to_json(source.address ? facts_of(*source.address) : ModelFacts());
  }
  try {
    return to_json(model_facts(name));
  } catch (const Error& failure) {
    return to_json(ModelFacts{.refusal = failure.what()});
  }
}

}  // namespace seeit
