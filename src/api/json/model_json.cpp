#include "api/json/model_json.h"

#include "book/asking.h"

namespace seeit {
namespace {

constexpr std::array kSteps = {"downloading", "reading", "packing", "warming_up", "starting_engine"};

Json engine_json(const ReadyModel& model) {
  const Abilities& can = model.info.abilities;
  Json readings = Json::array();
  if (can.reads.has_scores()) readings.push_back("every_score");
  if (can.reads.layers) readings.push_back("layer_trace");
  if (can.reads.text_odds) readings.push_back("text_scoring");
  return {{"kind", can.engine},
          {"label", can.label},
          {"host", or_null(model.host)},
          {"abilities", std::move(readings)},
          {"scores_on_request", can.reads.has_slow_scores()},
          {"why_partial", or_null(can.how_to_read_more)},
          {"odds", can.odds},
          {"own_tokens", can.own_tokens},
          {"goes_on", can.goes_on},
          {"missing_dials", Json::object_t(can.missing_dials.begin(), can.missing_dials.end())}};
}

Json model_json(const ReadyModel& model) {
  const ModelInfo& info = model.info;
  Json mixers = Json::array();
  for (const MixerKind kind : info.mixers) mixers.push_back(name_in(kMixerKindNames, kind));
  const Json experts = {{"count", info.experts.count}, {"chosen", info.experts.chosen}};
  return {{"system_prompt", or_null(model.system_prompt)},
          {"name", info.name},
          {"identity", variant_of(info).identity()},
          {"identity_by_name", variant_of(info).identity_by_name()},
          {"fingerprint", or_null(info.fingerprint)},
          {"source", model.source},
          {"engine", engine_json(model)},
          {"revision", or_null(info.revision)},
          {"architecture", info.architecture},
          {"precision", info.precision},
          {"one_precision", info.one_precision},
          {"widened", info.widened},
          {"kernels", info.kernels},
          {"threads", info.threads},
          {"weights", info.weight_count},
          {"weight_bytes", info.weight_bytes},
          {"active_weights", info.active_weight_count},
          {"experts", info.experts.count > 0 ? experts : Json()},
          {"mixers", std::move(mixers)},
          {"kv_bytes_per_token", info.kv_bytes_per_token},
          {"state_bytes", info.state_bytes},
          {"text_only", info.text_only},
          {"vocabulary", info.vocabulary},
          {"context", info.context},
          {"chats", info.chats},
          {"thinks", info.thinks}};
}

Json loading_json(const ModelStatus::Loading& loading) {
  if (!loading.step) return {{"state", "starting"}, {"name", loading.name}};
  return {{"state", name_in(kSteps, *loading.step)},
          {"name", loading.name},
          {"what", loading.what},
          {"done", loading.done},
          {"total", loading.total}};
}

}  // namespace

Json to_json(const ModelStatus& status) {
  const auto* loading = std::get_if<ModelStatus::Loading>(&status.loader);
  const auto* failed = std::get_if<ModelStatus::Failed>(&status.loader);
  Json json = loading != nullptr ? loading_json(*loading) : Json();
  if (status.model) {
    json = {{"state", "ready"}, {"model", model_json(*status.model)}, {"switching", json}};
  } else if (loading == nullptr) {
    json["state"] = failed != nullptr ? "failed" : "off";
  }
  if (failed != nullptr) json["error"] = failed->error;
  json["notices"] = status.notices;
  return json;
}

Json to_json(const ModelList& list) {
  constexpr std::array kPlaces = {"local", "download", "served", "tab"};
  Json models = Json::array();
  for (const ModelList::Entry& model : list.models)
    models.push_back({{"name", model.name}, {"where", name_in(kPlaces, model.where)}, {"gguf", model.gguf}});
  return {{"models", std::move(models)},
          {"problem", or_null(list.problem)},
          {"llama_server", list.has_llama_server}};
}

Json to_json(const ModelDescription& model) {
  const auto if_known = [](std::uint64_t figure) { return figure > 0 ? Json(figure) : Json(); };
  return {{"weights", if_known(model.weights)},
          {"vocabulary", if_known(model.vocabulary)},
          {"context", if_known(model.context)},
          {"memory", if_known(model.memory)},
          {"fits", or_null(model.fits)},
          {"tokens_per_second", or_null(model.tokens_per_second)},
          {"problem", or_null(model.problem)},
          {"active_weights", if_known(model.active_weights)},
          {"packed_bytes", if_known(model.packed_bytes)},
          {"text_only", model.text_only}};
}

}  // namespace seeit
