#pragma once

#include "inspect/diff.h"
#include "inspect/why/after_edits.h"
#include "inspect/why/why.h"
#include "support/json.h"

namespace seeit {

// Adds "logprob" with this ending to its name, and "lead" too if there is a rival.
void add_standing(Json& json, std::string_view ending, const std::optional<Standing>& standing,
                  const Subject& subject);
// The answer, its rival, and how they stand.
Json subject_json(const Subject& subject, const Standing& standing, const Vocabulary& tokenizer);
// One token as two runs saw it.
Json both_ways(const Token& one, const Token& other);

Json to_json(const ScoredText& scored);
Json to_json(const std::vector<DiffRow>& rows, const std::string& answer);
Json to_json(const Why& why, const Vocabulary& tokenizer);
Json to_json(const AfterEdits& edited);

// Adds what a page needs to paint the book while the work goes on.
Json painted_json(const Why& why, const Vocabulary& tokenizer);

// Finds the piece that has this "id".
TextPlace place_named(const Why& why, std::string_view id);

}  // namespace seeit
