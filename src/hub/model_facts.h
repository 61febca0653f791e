#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace seeit {

// What a model's settings say, before its weights are loaded or even downloaded. 0 stands for unknown.
struct ModelFacts {
  std::uint64_t weights = 0;
  int vocabulary = 0;
  int context = 0;
  std::uint64_t memory =
      0;  // An estimate for the built-in engine, with its usual precision and a short chat.
  std::optional<std::string> refusal;  // Why the built-in engine cannot run it.
  std::uint64_t bytes_per_token = 0;   // The built-in engine reads this much to write a token.
  std::uint64_t active_weights = 0;
  std::uint64_t packed_bytes = 0;  // The first start writes this much to the disk.
  bool text_only = false;          // The model also sees pictures, and that part is left out.
};

// `name` is as for find_model(). Only config.json is downloaded.
ModelFacts model_facts(const std::string& name);

}  // namespace seeit
