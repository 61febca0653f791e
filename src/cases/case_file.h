#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/json.h"

namespace seeit {

// One row of a file of prompts.
struct Case {
  int row = 0;  // Its line in the file, or its place in a JSON list.
  Json fields;  // Any of "text", "answer", "system", "other_text" and "other_system".
  std::optional<std::string> error;
};

struct Cases {
  std::vector<Case> rows;
  std::set<std::string> unused_columns;
};

// What the command does with a case, which decides when a column's meaning is in doubt.
struct CaseUse {
  bool has_answer = false;    // A flag gives the answer for rows that have none.
  bool compares = false;      // The "other_" fields are used.
  bool has_other = false;     // A flag gives the other side.
  bool writes_answer = true;  // With no answer the model writes one. Otherwise the prompt itself is scored.
};

// A row that cannot be run has an error. This throws only if the whole file is wrong, or its meaning in
// doubt.
Cases read_cases(std::string_view text, const std::string& name, const CaseUse& use);
// The same for cells that were copied from a spreadsheet. With no headings, they are prompts, then answers.
Cases read_pasted_cases(std::string_view text);

}  // namespace seeit
