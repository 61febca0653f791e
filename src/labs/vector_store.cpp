#include "labs/vector_store.h"

#include <algorithm>

namespace seeit {
namespace {

constexpr const char* kVectorList = "steering vectors";

std::string setting_of(const std::string& id, const std::string& made_with) {
  return fmt::format("steering vector {} for {}", id, made_with);
}

Json record_of(const std::vector<VectorStore::Entry>& entries) {
  Json list = Json::array();
  for (const auto& [id, name, made_with, layers, falls_apart_at, width] : entries) {
    list.push_back({{"id", id},
                    {"name", name},
                    {"made_with", made_with},
                    {"layers", layers},
                    {"falls_apart_at", or_null(falls_apart_at)},
                    {"width", width}});
  }
  return list;
}

}  // namespace

std::vector<VectorStore::Entry> VectorStore::list() const {
  std::vector<Entry> entries;
  for (const Json& record : settings_.find(kVectorList)) {
    entries.push_back({field<std::string>(record, "id"), field<std::string>(record, "name"),
                       field<std::string>(record, "made_with"), field<std::vector<int>>(record, "layers"),
                       optional_field<double>(record, "falls_apart_at"), field<int>(record, "width")});
  }
  return entries;
}

std::optional<ControlVector> VectorStore::find(const std::string& id, const std::string& weights) const {
  Json record = settings_.find(setting_of(id, weights));
  if (record.is_null()) record = settings_.find(setting_of(id, ""));
  if (record.is_null()) return std::nullopt;
  return ControlVector{field<std::string>(record, "name"), read_directions(member(record, "directions")),
                       field<std::string>(record, "architecture"),
                       optional_field<int>(record, "model_layers"),
                       optional_field<double>(record, "falls_apart_at")};
}

VectorStore::Entry VectorStore::save(const std::string& id, const std::string& made_with,
                                     const ControlVector& vector) {
  const Lock lock(mutex_);
  std::vector<Entry> entries = list();
  std::erase_if(entries, [&](const Entry& entry) { return entry.id == id && entry.made_with == made_with; });
  if (entries.size() >= kMaxVectors)
    throw Error("{} vectors are kept already. Delete one first.", kMaxVectors);
  Entry& entry = entries.emplace_back(Entry{id, vector.name, made_with, {}, vector.falls_apart_at});
  for (const auto& [layer, numbers] : vector.directions) {
    entry.layers.push_back(layer);
    entry.width = static_cast<int>(numbers.size());
  }
  settings_.save(setting_of(id, made_with), {{"name", vector.name},
                                             {"directions", directions_record(vector.directions)},
                                             {"architecture", vector.architecture},
                                             {"model_layers", or_null(vector.model_layers)},
                                             {"falls_apart_at", or_null(vector.falls_apart_at)}});
  settings_.save(kVectorList, record_of(entries));
  return entry;
}

void VectorStore::remove(const std::string& id, const std::string& weights) {
  const Lock lock(mutex_);
  std::vector<Entry> entries = list();
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.id == id && (entry.made_with == weights || entry.made_with.empty());
  });
  settings_.save(kVectorList, record_of(entries));
  for (const std::string& made_with : {weights, std::string()})
    settings_.save(setting_of(id, made_with), nullptr);
}

}  // namespace seeit
