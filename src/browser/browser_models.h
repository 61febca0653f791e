#pragma once

#include "engine/model_host.h"
#include "support/progress.h"

namespace seeit {

// The site's models. The worker downloads and keeps their files: see web/site/worker/model_services.ts.
class BrowserModels : public ModelHost {
 public:
  explicit BrowserModels(MainLoop& loop) : loop_(loop) {}

  ModelList list() const override;
  ModelDescription describe(const std::string& name) const override;
  std::string usual_model() const override;
  std::uint64_t bytes_to_agree_to(const std::string& name) const override;

  void switch_to(const ModelChoice& choice) override;
  void retry() override;
  void cancel() override;

  Task<std::unique_ptr<Engine>> load_second(const std::string& name,
                                            std::optional<Precision> precision) override;
  // `located` names a model's files and its precision.
  Task<std::unique_ptr<Engine>> open(const Json& located, const Progress& progress);

 private:
  MainLoop& loop_;
};

}  // namespace seeit
