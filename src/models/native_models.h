#pragma once

#include "models/model_loader.h"

namespace seeit {

// The program's models: the registry finds them, and the loader switches to them.
class NativeModels : public ModelHost {
 public:
  NativeModels(const ModelRegistry& registry, ModelLoader& loader) : registry_(registry), loader_(loader) {}

  ModelList list() const override { return registry_.list(); }
  ModelDescription describe(const std::string& name) const override;
  std::string usual_model() const override { return loader_.first().name(); }

  void switch_to(const ModelChoice& choice) override;
  void retry() override { loader_.retry(); }
  void cancel() override { loader_.cancel_switch(); }

  Task<std::unique_ptr<Engine>> load_second(const std::string& name,
                                            std::optional<Precision> precision) override;

 private:
  const ModelRegistry& registry_;
  ModelLoader& loader_;
};

}  // namespace seeit
