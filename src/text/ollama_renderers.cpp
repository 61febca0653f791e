#include "text/ollama_renderers.h"

namespace seeit {
namespace {

std::string chat_ml(std::string_view content) {
  return fmt::format(
      R"({{% for m in messages %}}{{{{ '<|im_start|>' + m.role + '\n' + {} + '<|im_end|>\n' }}}})"
      R"({{% endfor %}}{{{{ '<|im_start|>assistant\n' }}}})",
      content);
}

constexpr std::string_view kQwenThinking =
    R"({{ '<think>\n' if enable_thinking else '<think>\n\n</think>\n\n' }})";

constexpr std::string_view kGemma4Turns =
    R"({% set opens = messages[0].role == 'system' %}{{ bos_token }})"
    R"({% if opens or enable_thinking %}{{ '<|turn>system\n' + ('<|think|>\n' if enable_thinking else '') }})"
    R"({{ (messages[0].content | trim if opens else '') + '<turn|>\n' }}{% endif %})"
    R"({% for m in (messages[1:] if opens else messages) %})"
    R"({{ '<|turn>' + ('model' if m.role == 'assistant' else m.role) + '\n' + (m.content | trim) + '<turn|>\n' }})"
    R"({% endfor %}{{ '<|turn>model\n' }})";
constexpr std::string_view kGemma4EmptyThought =
    R"({{ '' if enable_thinking else '<|channel>thought\n<channel|>' }})";

}  // namespace

std::string jinja_for_ollama_renderer(std::string_view name, const Json& metadata) {
  if (name == "qwen3.5") return chat_ml("(m.content | trim)").append(kQwenThinking);
  if (name == "lfm2" || name == "lfm2-thinking") return "{{ bos_token }}" + chat_ml("m.content");
  // Only the small sizes have embeddings for each layer.
  if (name == "gemma4")
    name = member(metadata, "gemma4.embedding_length_per_layer_input") > 0 ? "gemma4-small" : "gemma4-large";
  if (name == "gemma4-small") return std::string(kGemma4Turns);
  if (name == "gemma4-large") return std::string(kGemma4Turns).append(kGemma4EmptyThought);
  throw Error(
      "Its chats are written by the renderer {}, which only Ollama can run. Run `seeit serve --engine "
      "localhost:11434`.",
      excerpt(name));
}

}  // namespace seeit
