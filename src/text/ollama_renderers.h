#pragma once

#include <string>
#include <string_view>

#include "support/json.h"

// For its newer models, Ollama has no template. It names a "renderer", which is code of its own.
namespace seeit {

// In the place of a template, these words and a renderer's name stand for that renderer.
constexpr std::string_view kOllamaRenderer = "RENDERER ";

// Gives a template that writes a chat as the renderer does. Throws if we have none.
std::string jinja_for_ollama_renderer(std::string_view name, const Json& metadata);

}  // namespace seeit
