#pragma once

#include <cstdint>
#include <optional>

#include "book/window.h"
#include "conversation/conversation.h"
#include "engine/engine.h"

// Turning a book into a request, and finding the book that an answer was sent.
namespace seeit {

ModelText text_of(const Engine& engine);
Variant variant_of(const ModelInfo& info);

// The system prompt that the page starts with: none for a base model, or for a template that refuses one.
std::optional<std::string> usual_system_prompt(const Engine& engine);

// A seed that is unset or -1 is drawn at random.
std::uint32_t choose_seed(std::optional<std::int64_t> seed);

// Makes an answer that has no tokens yet. Throws if the book does not fit.
Answer begin_answer(Book book, std::span<const Note> notes, const Dials& dials, const ModelInfo& info,
                    const TokenCounter& counter);

// Makes the request that writes the rest of `answer`.
Request request_for(const Answer& answer);

// Rebuilds the book that an answer was sent, with only the messages that were in it.
Book book_sent_to(const Answer& answer, const Conversation& conversation);

}  // namespace seeit
