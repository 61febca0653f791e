#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/model_files.h"
#include "support/progress.h"

namespace seeit {

// Which of a model's files a caller needs. kText is enough to count a book: the tokenizer, the chat template
// and the context's size.
enum class Needed : std::uint8_t { kConfig, kTokenizer, kText, kEverything };

// `name` is a folder or a Hugging Face id, whose files are downloaded unless the cache has them.
// With no name it is the first of the default models that can be had.
ModelFiles find_model(const std::string& name, Needed needed, const Progress& progress);

struct ListedModel {
  std::string id;
  bool downloaded = false;
};

// The models in the Hugging Face cache that the built-in engine can run, and some that are worth downloading.
std::vector<ListedModel> list_models();

}  // namespace seeit
