#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace seeit {

// Where a model's files lie on this machine.
struct ModelFiles {
  // In a packed copy of one of Ollama's models, the file of this name holds the template.
  static constexpr const char* kOllamaTemplateFile = "ollama_template";

  std::string name;
  std::filesystem::path folder;
  std::optional<std::string> revision;
  std::filesystem::path gguf;  // If it is set, this file is the model, and the folder is not.
  // Set for a packed copy, which gives the same scores as the files that it was made from.
  std::optional<std::string> fingerprint;
  std::string ollama_template;  // Ollama keeps a template beside the file, in Go's language.
};

}  // namespace seeit
