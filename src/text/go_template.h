#pragma once

#include <string>
#include <string_view>

namespace seeit {

// Translates one of Ollama's chat templates from Go's template language into Jinja, which every engine runs.
// Gives "" for a template that only passes the prompt on, as a base model's does. Throws an Error that names
// what it cannot translate.
std::string jinja_from_ollama_template(std::string_view source);

}  // namespace seeit
