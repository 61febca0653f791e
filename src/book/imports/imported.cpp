#include "book/imports/imported.h"

#include <fmt/ranges.h>

#include "book/imports/card_file.h"
#include "book/imports/other_cards.h"
#include "book/imports/other_chats.h"
#include "book/imports/other_lorebooks.h"
#include "book/play/macros.h"
#include "support/files.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxNameBytes = 180;

// Checks the imported texts that can reach a book.
class TextCheck {
 public:
  explicit TextCheck(Report& report) : report_(report) {}

  void operator()(const Card& card) {
    for (const std::string* text : {&card.description, &card.personality, &card.scenario, &card.examples,
                                    &card.system_prompt, &card.post_history, &card.note.text})
      look(*text);
    for (const std::string& greeting : card.greetings) look(greeting);
    (*this)(card.lore);
  }
  void operator()(const Lorebook& lore) {
    for (const LoreEntry& entry : lore.entries) look(entry.content);
  }
  void operator()(const ForeignPreset& preset) {
    for (const PromptStep& step : preset.prompts.value_or(Prompts()).steps) look(step.text);
  }
  void operator()(const ForeignChat&) {}

 private:
  void look(const std::string& text) {
    for (const std::string& macro : unknown_macros(text))
      report_.leave(fmt::format("The macro {} is not known, and stays as typed", macro));
    static const Regex markup(R"((?i)<(?:script|img|style|div|iframe|audio|video)\b|\]\(https?:)");
    if (!markup.matches(text).empty())
      report_.leave("HTML and linked pictures stay plain text: nothing runs or loads");
  }

  Report& report_;
};

Imported imported_chat(ForeignChat chat, const Report& report) {
  std::string title = chat.conversation.title;
  return {.content = std::move(chat), .name = std::move(title), .report = report};
}

Imported read_bytes(std::string_view file, const std::string& name) {
  const std::string_view picture = picture_type(file);
  if (picture == "image/png" || is_charx(file)) {
    Unwrapped found = picture == "image/png" ? unwrap_png(file) : unwrap_charx(file);
    if (found.card.contains("lorebookVersion")) return read_source(std::move(found.card), name);
    if (!is_card(found.card)) throw Error("What it holds is not a character card.");
    Imported imported = read_source(std::move(found.card), name);
    imported.portrait = std::move(found.portrait);
    if (!imported.portrait.empty()) imported.report.use("The portrait");
    return imported;
  }
  if (!picture.empty())
    throw Error(
        "This picture ({}) has no character card in it. Download the original "
        "file.",
        picture);

  const std::string_view text = without_byte_order_mark(file);
  if (trim(text).empty()) throw Error("The file is empty.");
  Report report;
  if (is_chat_file(text)) return imported_chat(read_chat_file(text, report), report);
  if (is_yaml_card(text)) return read_source(translate_yaml_card(text), name);
  if (text.size() > kMaxCardBytes)
    throw Error("A card, a lorebook or a preset may be at most {} MiB.", kMaxCardBytes >> 20);
  Json json = parse_foreign_json(text, "The file");
  if (const std::optional<Json> lines = translate_chat(json, report))
    return imported_chat(read_chat_lines(*lines, report), report);
  return read_source(std::move(json), name);
}

}  // namespace

Imported read_source(Json source, const std::string& name) {
  Imported imported;
  Report& report = imported.report;
  const std::optional<Json> translated = translate_lorebook(source);
  const Json& wrapped = translated                                ? *translated
                        : member(source, "spec") == "lorebook_v3" ? member(source, "data")
                                                                  : source;
  if (!translated && is_card(source)) {
    imported.name = imported.content.emplace<Card>(read_card(source, report)).name;
  } else if (member(wrapped, "entries").is_structured()) {
    Lorebook& lore = imported.content.emplace<Lorebook>(read_lorebook(wrapped, report));
    imported.name = lore.name;
  } else if (is_preset(source)) {
    imported.had_secrets = remove_secrets(source, report);
    imported.content = read_foreign_preset(source, report);
    imported.name = Loose(source, report).text({"name"});
  } else if (is_master_export(source)) {
    imported.had_secrets = remove_secrets(source, report);
    imported.content = read_master_export(source, report);
    imported.name = Loose(member(source, "preset"), report).text({"name"});
  } else {
    throw Error(
        "This is not a conversation, a character card, a lorebook or a preset: it has none of their "
        "fields.");
  }
  imported.name = trim(whole_characters(trim(imported.name).empty() ? name : imported.name, kMaxNameBytes));
  if (imported.name.empty()) imported.name = "Unnamed";
  std::visit(TextCheck(report), imported.content);
  imported.source = std::move(source);
  return imported;
}

Imported read_import(std::string_view file, const std::string& file_name) {
  try {
    Imported imported = read_bytes(file, show_bytes(fs::path(file_name).stem().string()));
    // Only a new file is refused for this. One that is already stored must go on opening.
    if (const auto* lore = std::get_if<Lorebook>(&imported.content); lore != nullptr && !lore->has_text)
      throw Error("This lorebook has no entry with a text, so there is nothing to import.");
    return imported;
  } catch (const Error& refusal) {
    throw Error("{}: {}", file_name, refusal.what());
  }
}

}  // namespace seeit
