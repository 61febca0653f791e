#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/model_files.h"
#include "support/error.h"
#include "support/progress.h"

namespace seeit {

// Which of a model's files a caller needs. kText is enough to count a book: the tokenizer, the chat template
// and the context's size.
enum class Needed : std::uint8_t { kConfig, kTokenizer, kText, kEverything };

// A GGUF file comes whole or not at all, so its config alone is not downloaded.
class NotDownloaded : public Error {
 public:
  using Error::Error;
};

// It does for a file, for "owner/repo:Q4_K_M", and for a model of Ollama's or LM Studio's.
bool names_a_gguf(const std::string& name);

// `name` is one of those, a folder or a Hugging Face id. Files are downloaded unless the cache has them.
// With no name it is the first of the default models that can be had.
ModelFiles find_model(const std::string& name, Needed needed, const Progress& progress);

struct ListedModel {
  std::string id;
  bool downloaded = false;
};

// The GGUF files on this machine, the other cached models that we can run, and some that are worth
// downloading.
std::vector<ListedModel> list_models();

}  // namespace seeit
