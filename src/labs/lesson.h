#pragma once

#include <string_view>

#include "conversation/answer.h"
#include "support/json.h"

// A lesson is a file of steps that the page plays on the wall. docs/lessons.md describes the format.
namespace seeit {

// Checks the file, and gives it as the page needs it: each fallback as an answer of the API.
Json read_lesson(const Json& file);

// The answer as a step's "fallback".
Json fallback_record(Answer answer);

}  // namespace seeit
