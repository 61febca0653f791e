#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit::cli {

// A case is one row of a file of prompts. Its fields are "text", "answer", "system", "other_text" and
// "other_system".
struct Case {
  int row = 0;  // This is its line in the file, or its place in a JSON list.
  Json fields;
  std::optional<std::string> error;
};

// Reads JSON Lines, a JSON list, or CSV with headings. It throws only if no row could be made sense of.
std::vector<Case> read_cases(const std::string& path);

}  // namespace seeit::cli
