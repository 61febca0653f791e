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

// Names the rule that splits text into words, as llama.cpp calls it. Gives nothing for a vocabulary that
// needs no rule. Throws if neither the file nor its architecture says.
std::optional<std::string> gguf_word_rule(const Json& metadata);

// Gives the file's own template, or else the one that Ollama keeps beside it, as Jinja. Empty for a base
// model.
std::string gguf_template_source(const Json& metadata, std::string_view ollama_template);

// Null for a base model.
std::unique_ptr<ChatTemplate> gguf_chat_template(const Json& metadata, std::string_view ollama_template,
                                                 const Tokenizer& tokenizer);

TokenIds gguf_end_tokens(const Json& metadata, const Tokenizer& tokenizer);

}  // namespace seeit
