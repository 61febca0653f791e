#include "conversation/edits.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr std::array<std::string_view, 4> kModelPartKinds = {"head", "mixer", "mlp", "expert"};
constexpr std::size_t kShortHash = 12;
constexpr std::size_t kMostPartsNamed = 4;
constexpr std::size_t kMostPartsOff = 20'000;

std::optional<int> index_in(std::string_view text) {
  int number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc() || end != text.data() + text.size() || number < 0) return std::nullopt;
  return number;
}

std::string short_hash(std::string_view text) {
  return sha256_hex(text).substr(0, kShortHash);
}

}  // namespace

ModelPart ModelPart::named(std::string_view name) {
  const std::size_t colon = std::min(name.find(':'), name.size());
  const std::string_view place = name.substr(std::min(colon + 1, name.size()));
  const auto kind = std::ranges::find(kModelPartKinds, name.substr(0, colon)) - kModelPartKinds.begin();
  const bool has_index = ModelPart{static_cast<Kind>(kind)}.is_one_of_many();
  const std::size_t dot = has_index ? place.find('.') : place.size();
  const auto layer = index_in(place.substr(0, dot));
  const auto index = !has_index                      ? 0
                     : dot == std::string_view::npos ? std::nullopt
                                                     : index_in(place.substr(dot + 1));
  if (kind == std::ssize(kModelPartKinds) || !layer || !index) {
    throw Error("{} is no part of the model. Write one as head:9.6, mixer:9, mlp:5 or expert:3.17.",
                excerpt(name));
  }
  return {static_cast<Kind>(kind), *layer, *index};
}

std::string ModelPart::name() const {
  const std::string_view word = kModelPartKinds.at(static_cast<std::size_t>(kind));
  return is_one_of_many() ? fmt::format("{}:{}.{}", word, layer, index) : fmt::format("{}:{}", word, layer);
}

std::string ModelPart::label() const {
  if (kind == Kind::kMlp) return fmt::format("MLP {}", layer);
  std::string words = name();
  std::ranges::replace(words, ':', ' ');
  return words;
}

Steer Steer::along(std::string vector, std::string name, Directions directions) {
  std::string hash = short_hash(dump(directions_record(directions)));
  return {std::move(vector), std::move(name), 1, std::move(hash),
          std::make_shared<const Directions>(std::move(directions))};
}

Steer Steer::between(int first_layer, int last_layer) const {
  Directions kept;
  for (const auto& [layer, numbers] : *directions) {
    if (layer >= first_layer && layer <= last_layer) kept[layer] = numbers;
  }
  if (kept.empty()) {
    throw Error("{} has nothing for layers {} to {}. Its layers are {}.", excerpt(name), first_layer,
                last_layer, fmt::join(std::views::keys(*directions), ", "));
  }
  Steer narrower = along(vector, name, std::move(kept));
  narrower.strength = strength;
  return narrower;
}

Edits Edits::acting() const {
  Edits edits = *this;
  std::erase_if(edits.steers, [](const Steer& steer) { return steer.strength == 0; });
  return edits;
}

std::string Edits::key() const {
  std::string all;
  for (const ModelPart& part : off) all += part.name() + " ";
  for (const Steer& steer : steers) {
    if (steer.strength != 0) all += fmt::format("{}*{} ", steer.hash, steer.strength);
  }
  return all.empty() ? all : short_hash(all);
}

std::string Edits::summary() const {
  std::vector<std::string> phrases;
  phrases.reserve(off.size() + steers.size());
  for (const ModelPart& part : off) phrases.push_back(part.label() + " off");
  if (off.size() > kMostPartsNamed) phrases = {fmt::format("{} parts off", off.size())};
  for (const Steer& steer : acting().steers)
    phrases.push_back(fmt::format("{} × {}", steer.name, steer.strength));
  return fmt::format("{}", fmt::join(phrases, ", "));
}

Json to_json(const Edits& edits) {
  Json json = {{"off", Json::array()}, {"steer", Json::array()}, {"summary", edits.summary()}};
  for (const ModelPart& part : edits.off) json["off"].push_back(part.name());
  for (const Steer& steer : edits.steers) {
    json["steer"].push_back(
        {{"vector", steer.vector}, {"name", steer.name}, {"strength", steer.strength}, {"hash", steer.hash}});
  }
  return json;
}

Edits read_edits(const Json& json) {
  Edits edits;
  const auto off = field<std::vector<std::string>>(json, "off", {});
  if (off.size() > kMostPartsOff) throw Error("At most {} parts can be off.", kMostPartsOff);
  for (const std::string& name : off) edits.off.insert(ModelPart::named(name));
  if (member(json, "steer").is_null()) return edits;
  if (list_field(json, "steer").size() > Edits::kMaxSteers)
    throw Error("At most {} vectors can steer at once.", Edits::kMaxSteers);
  for (const Json& steer : list_field(json, "steer")) {
    edits.steers.push_back({field<std::string>(steer, "vector"), field<std::string>(steer, "name", ""),
                            field(steer, "strength", 1.0), field<std::string>(steer, "hash", "")});
    if (!(std::abs(edits.steers.back().strength) <= Steer::kMaxStrength))
      throw Error("A strength must be from -{0} to {0}.", Steer::kMaxStrength);
  }
  return edits;
}

// Each layer's numbers are little-endian 32-bit floats in base64, so that they come back to the bit.
Json directions_record(const Directions& directions) {
  Json record = Json::object();
  for (const auto& [layer, numbers] : directions)
    record[std::to_string(layer)] =
        to_base64({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
  return record;
}

Directions read_directions(const Json& record) {
  Directions directions;
  for (const auto& item : record.items()) {
    const auto layer = index_in(item.key());
    const auto bytes = from_base64(checked<std::string>(item.value(), "A steering vector"));
    if (!layer || !bytes || bytes->empty() || bytes->size() % sizeof(float) != 0)
      throw Error("A steering vector is damaged.");
    std::vector<float>& numbers = directions[*layer];
    numbers.resize(bytes->size() / sizeof(float));
    std::memcpy(numbers.data(), bytes->data(), bytes->size());
  }
  return directions;
}

Json vectors_record(const Edits& edits) {
  Json record = Json::object();
  for (const Steer& steer : edits.steers) {
    if (steer.directions) record[steer.hash] = directions_record(*steer.directions);
  }
  return record;
}

void read_vectors(const Json& record, Edits& edits) {
  for (Steer& steer : edits.steers) {
    const Json& numbers = member(record, steer.hash);
    if (numbers.is_null()) continue;
    const Steer read = Steer::along("", "", read_directions(numbers));
    if (read.hash != steer.hash) throw Error("The steering vector {} is damaged.", excerpt(steer.name));
    steer.directions = read.directions;
  }
}

}  // namespace seeit
