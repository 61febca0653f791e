#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/builtin/builtin_engine.h"
#include "engine/served/address.h"

namespace seeit {

// Which model to run, and on which engine.
struct ModelSource {
  std::string model;  // A hub id, a folder or a GGUF file. Empty for the default.
  EngineOptions options;
  std::optional<EngineAddress> address;  // In its place: a served engine.
  bool builtin = false;  // If so, a GGUF file runs on our engine even where there is a llama-server.
  std::string label;     // For one that nobody has named, once it is known what it holds.

  // What the user calls it.
  std::string name() const;
  // Throws unless the built-in engine is to run it.
  void set_precision(Precision precision);
  bool goes_to_llama_server() const;
  // Whether loading it may start a server, which may need the memory that another one holds.
  bool starts_a_server() const { return goes_to_llama_server() || (address && !address->start.empty()); }
};

std::unique_ptr<Engine> load_engine(const ModelSource& source, const Progress& progress);

}  // namespace seeit
