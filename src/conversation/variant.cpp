#include "conversation/variant.h"

namespace seeit {

std::string Variant::identity() const {
  const std::string edited = edits.key();
  return fmt::format("{}{}/{}{}", fingerprint.value_or(name), revision ? "@" + *revision : "", precision,
                     edited.empty() ? "" : "+" + edited);
}

bool Variant::has_the_tokens_of(Variant loaded) const {
  loaded.precision = precision;
  return plain().is(loaded.plain());
}

std::string Variant::name_beside(const Variant& other) const {
  if (name != other.name || is(other)) return name;
  if (precision != other.precision) return fmt::format("{} at {}", name, precision);
  if (revision != other.revision) return fmt::format("{} ({})", name, revision.value_or("no revision"));
  return fingerprint ? fmt::format("{} (weights {:.6})", name, *fingerprint) : "An earlier " + name;
}

Json to_json(const Variant& variant) {
  Json json;
  json["name"] = variant.name;
  json["revision"] = or_null(variant.revision);
  json["precision"] = variant.precision;
  json["identity"] = variant.identity();
  if (variant.fingerprint) json["fingerprint"] = *variant.fingerprint;
  if (!variant.edits.empty())
    json.update({{"edits", to_json(variant.edits)}, {"plain_identity", variant.plain().identity()}});
  return json;
}

}  // namespace seeit
