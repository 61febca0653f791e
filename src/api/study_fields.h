#pragma once

#include <optional>

#include "api/route.h"

// Reads from a request what a study is about, and under which edits.
namespace seeit {

// The edits in the body's field of this name, with their vectors found. Unset if there is no such field.
std::optional<Edits> edits_in(const Call& call, const char* name = "edits");

Question question_in(const Json& body);
// The body's "text", "answer" and "rather_than". From then on, the call's engine has the body's edits.
Task<Subject> subject_in(const Call& call);
// "tokens" tokens from "position" on, of the answer in the path, and their rival.
Task<Subject> selection_in(const Call& call);
// A person types a word without the space that its token starts with, so it gets the one that `like` has.
TokenIds tokens_typed(const Engine& engine, const std::string& text, TokenId like);

// A figure means little without the variant that gave it.
JsonReply reply_by(const Engine& engine, Json json);

}  // namespace seeit
