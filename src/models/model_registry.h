#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/model_host.h"
#include "hub/model_facts.h"
#include "models/source.h"
#include "support/mutex.h"

namespace seeit {

// The models that the wall can switch to: local, downloadable and served. Any thread may call it.
class ModelRegistry {
 public:
  // With no `engines_file`, it is engines.json in the data folder, if there is one.
  ModelRegistry(std::optional<fs::path> engines_file, EngineOptions options);

  // An engine's name from the file, one that was loaded before, or else a hub id, a folder or a GGUF file.
  ModelSource find(const std::string& name) const;
  // The same, but a GGUF file goes to the built-in engine or to a llama-server, whatever ran it before.
  ModelSource find(const std::string& name, bool builtin) const;
  bool has_engine_named(const std::string& name) const;
  // `where` is an engine's name or its URL.
  ModelSource served(const std::string& where, const std::string& model, const std::string& api_key) const;
  // Keeps a model on the list until the program ends.
  void remember(const ModelSource& source, const ModelInfo& info);

  ModelList list() const;
  // It may ask the hub for a config.json, or an engine for its model.
  ModelFacts describe(const std::string& name) const;
  // Estimates the built-in engine's speed on a short chat. It may take a moment to measure this machine's
  // memory.
  std::optional<double> tokens_per_second(const ModelFacts& facts) const;

 private:
  struct Known {
    ModelSource source;
    ModelFacts facts;
  };

  std::vector<EngineAddress> configured() const;

  std::optional<fs::path> engines_file_;
  EngineOptions options_;
  mutable Mutex measuring_;
  mutable double bandwidth_ GUARDED_BY(measuring_) = 0;
  mutable Clock::time_point measure_again_at_ GUARDED_BY(measuring_);
  mutable Mutex mutex_;
  std::map<std::string, Known> known_ GUARDED_BY(mutex_);
};

}  // namespace seeit
