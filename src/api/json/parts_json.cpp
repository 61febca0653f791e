#include "api/json/parts_json.h"

#include <algorithm>

#include "api/json/why_json.h"

namespace seeit {
namespace {

// Names the head or MLP with the largest direct share, and the one whose loss lowers the lead most.
Json strongest_parts(const Where& where) {
  Json strongest = {{"direct", nullptr}, {"off", nullptr}};
  double most = 0;
  for (const auto& [name, share] : where.direct()) {
    if (name.find(':') != std::string::npos && share > most)
      std::tie(strongest["direct"], most) = std::pair(name, share);
  }
  double lowest = where.standing().lead;
  for (const auto& [part, standing] : where.off()) {
    const bool holds_others =
        part.kind == ModelPart::Kind::kMixer && where.shape().mixer(part.layer).heads > 0;
    if (!holds_others && standing.lead < lowest)
      std::tie(strongest["off"], lowest) = std::pair(part.name(), standing.lead);
  }
  return strongest;
}

Json labels_of(const TokenIds& ids, const Vocabulary& tokenizer) {
  Json labels = Json::array();
  for (const TokenId id : ids) labels.push_back(tokenizer.label(id));
  return labels;
}

}  // namespace

Json to_json(const Where& where, const Vocabulary& tokenizer) {
  const auto part_json = [&](const std::string& name, double direct) {
    Json json = {{"part", name}, {"direct", direct}, {"lead_off", nullptr}};
    const auto off =
        name.find(':') == std::string::npos ? where.off().end() : where.off().find(ModelPart::named(name));
    add_standing(json, "_off", off == where.off().end() ? std::nullopt : std::optional(off->second),
                 where.subject());
    return json;
  };
  Json parts = Json::array();
  std::vector<double> of_heads(where.shape().layers);
  for (const auto& [name, direct] : where.direct()) {
    parts.push_back(part_json(name, direct));
    if (name.starts_with("head:") || name.starts_with("mixer:"))
      of_heads[ModelPart::named(name).layer] += direct;
  }
  Json mixers = Json::array();
  for (int layer = 0; layer < where.shape().layers; ++layer)
    mixers.push_back(part_json(ModelPart{ModelPart::Kind::kMixer, layer}.name(), of_heads[layer]));
  Json json = {{"lead", nullptr},
               {"parts", std::move(parts)},
               {"mixers", std::move(mixers)},
               {"heads", where.shape().most_heads()},
               {"strongest", strongest_parts(where)},
               {"done", where.is_done()},
               {"progress", where.progress()}};
  json.update(subject_json(where.subject(), where.standing(), tokenizer));
  return json;
}

Json to_json(const TokenRouting& routing) {
  Json layers = Json::array();
  for (const std::vector<ChosenExpert>& experts : routing) {
    Json& list = layers.emplace_back(Json::array());
    for (const auto& [expert, weight] : experts) list.push_back({{"expert", expert}, {"weight", weight}});
  }
  return layers;
}

Json to_json(const Patch& patch, const Vocabulary& tokenizer) {
  Json cells = Json::array();
  for (const auto& [layer, position, head, standing] : patch.cells()) {
    Json& cell = cells.emplace_back(Json{{"layer", layer}, {"position", position}});
    if (head) cell["head"] = *head;
    add_standing(cell, "", standing, patch.subject());
  }
  Json partners = Json::array();
  for (int position = 0; position < std::ssize(patch.tokens()); ++position)
    partners.push_back(or_null(patch.partner_of(position)));
  Json json = subject_json(patch.subject(), patch.standing(), tokenizer);
  add_standing(json, "_other", patch.standing_of_other(), patch.subject());
  json.update({{"tokens", labels_of(patch.tokens(), tokenizer)},
               {"tokens_other", labels_of(patch.other(), tokenizer)},
               {"partners", std::move(partners)},
               {"first_difference", patch.first_difference()},
               {"cells", std::move(cells)},
               {"done", patch.is_done()},
               {"progress", patch.progress()}});
  return json;
}

}  // namespace seeit
