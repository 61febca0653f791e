#include "models/source.h"

#include "engine/served/served_engine.h"
#include "hub/catalogue.h"

namespace seeit {

std::string ModelSource::name() const {
  if (!label.empty()) return label;
  if (!address) return model;
  return address->name.empty() ? address->url.origin() : address->name;
}

bool ModelSource::is_gguf() const {
  return !address && (model.ends_with(".gguf") || model.ends_with(".GGUF"));
}

std::unique_ptr<Engine> load_engine(const ModelSource& source, const Progress& progress) {
  if (source.address) return connect_served_engine(*source.address, progress);
  if (source.is_gguf())
    return connect_served_engine(address_for_gguf(source.model, source.options.threads), progress);
  return load_builtin_engine(find_model(source.model, Needed::kEverything, progress), source.options,
                             progress);
}

}  // namespace seeit
