#include "roleplay/personas.h"

#include "text/unicode.h"

namespace seeit {
namespace {

constexpr const char* kSetting = "personas";

}  // namespace

std::map<std::string, std::string> Personas::list() const {
  const Json saved = settings_.find(kSetting);
  std::map<std::string, std::string> personas;
  for (const auto& persona : saved.items())
    personas[persona.key()] = checked<std::string>(persona.value(), "A persona");
  return personas;
}

void Personas::save(const std::string& name, const std::optional<std::string>& text) {
  if (trim(name).empty()) throw Error("A persona needs a name.");
  const Lock lock(changing_);
  std::map<std::string, std::string> personas = list();
  personas[name] = text.value_or("");
  if (!text) personas.erase(name);
  settings_.save(kSetting, personas);
}

}  // namespace seeit
