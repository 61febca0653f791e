#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/engine.h"

namespace seeit {

// Everything sent to the model for one request. A model remembers nothing, so the history goes again each
// time.
struct Book {
  Question question;
  std::vector<Message> history;
};

// A base model gets the question alone, as a text to continue.
TokenIds prompt_for(const Book& book, const Engine& engine);

// CFG's second prompt. Empty while CFG is off.
TokenIds negative_prompt_for(const Book& book, const Dials& dials, const Engine& engine);

// A seed that is unset or -1 is drawn at random.
std::uint32_t choose_seed(std::optional<std::int64_t> seed);

// An answer with no tokens yet.
Answer begin_answer(const Book& book, const Dials& dials, std::optional<std::int64_t> seed,
                    const Engine& engine);

// The request that writes the rest of `answer`.
Request request_for(const Answer& answer);

}  // namespace seeit
