#pragma once

#include <memory>

#include "support/json.h"
#include "text/chat_template.h"

// A GGUF file keeps its tokenizer and its chat template among its metadata.
namespace seeit {

// Names what our tokenizer lacks for this file, if it lacks anything.
std::optional<std::string> unsupported_in_gguf_tokenizer(const Json& metadata);

// The ids are those that llama.cpp gives.
Tokenizer gguf_tokenizer(const Json& metadata);

// Null for a base model.
std::unique_ptr<ChatTemplate> gguf_chat_template(const Json& metadata, const Tokenizer& tokenizer);

TokenIds gguf_end_tokens(const Json& metadata, const Tokenizer& tokenizer);

}  // namespace seeit
