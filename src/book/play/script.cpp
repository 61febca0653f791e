#include "book/play/script.h"

#include "book/play/lore.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr int kLoreShare = 4;  // Unless set, lore gets a quarter of the context.

// Lays out the book of a roleplay. Read write() first.
class Script {
 public:
  Script(Book& book, const Cast& cast, Occasion occasion)
      : book_(book), play_(*book.setup.play), occasion_(occasion) {
    for (const auto& file : cast) {
      if (const auto* card = std::get_if<Card>(&file->content)) lorebooks_.push_back(&(card_ = card)->lore);
      if (const auto* lore = std::get_if<Lorebook>(&file->content)) lorebooks_.push_back(lore);
      if (const auto* preset = std::get_if<ForeignPreset>(&file->content);
          preset != nullptr && preset->prompts)
        prompts_ = &*preset->prompts;
    }
    macros_ = Macros(card_->called(), play_.user, book.history.size());
    macros_.set_text("charversion", card_->version);
    macros_.set_text("lastgenerationtype", occasion == Occasion::kRetry ? "swipe" : "normal");
    for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string_view>>{
             {"description", card_->description},
             {"personality", card_->personality},
             {"persona", own(PartKind::kPersona)},
             {"scenario", card_->scenario},
             {"charprompt", card_->system_prompt},
             {"charinstruction", card_->post_history},
             {"chardepthprompt", card_->note.text},
             {"creatornotes", card_->creator_notes},
             {"mesexamples", card_->examples},
             {"mesexamplesraw", card_->examples}})
      macros_.set_field(name, text);
    for (std::size_t index = 0; index < card_->greetings.size(); ++index)
      macros_.set_field(fmt::format("greeting{}", index), card_->greetings[index]);
  }

  void write(int context, const TokenCounter& counter) {
    book_.setup.inserts.clear();
    // The greeting starts the chat, so its macros must come out the same at every turn.
    macros_.set_turn(0);
    const std::string greeting = this->greeting();
    macros_.set_turn(book_.history.size());
    book_.question.text = macros_.expand(book_.question.text);
    std::vector<Said> messages = hear_chat(greeting);
    for (const char* field : {"description", "personality", "persona", "scenario"}) macros_.settle(field);
    fire(std::move(messages), context, counter);

    for (const PromptStep& step : prompts_->steps) {
      if (step.triggers.allow(occasion_)) take(step);
    }
    // The parts for which the preset has no place are added here.
    if (!past_history_) own_parts();
    past_history_ = false;
    for (const char* id : {"main", "worldInfoBefore", "personaDescription", "worldInfoAfter", "jailbreak"}) {
      if (std::ranges::count(prompts_->steps, id, &PromptStep::id) == 0) own_text_for(id);
    }

    add({PartKind::kGreeting, own(PartKind::kGreeting).empty() ? "Greeting" : "", greeting, "assistant"});
    lore_at(LoreEntry::Place::kBeforeNote);
    add({PartKind::kCharacter, "The card's note", macros_.expand(card_->note.text), card_->note.role,
         card_->note.depth});
    lore_at(LoreEntry::Place::kAfterNote);
    lore_at(LoreEntry::Place::kAtDepth);
    book_.setup[PartKind::kPrefill].text = macros_.expand(own(PartKind::kPrefill));
  }

  void fill_in(Dials& dials) {
    dials.cfg_negative_prompt = macros_.expand(dials.cfg_negative_prompt);
    for (std::vector<std::string>* texts : {&dials.stop, &dials.dry_sequence_breakers}) {
      for (std::string& text : *texts) text = macros_.expand(text);
      std::erase(*texts, "");
    }
  }

 private:
  const std::string& own(PartKind kind) const { return book_.setup[kind].text; }

  std::string greeting() {
    if (!own(PartKind::kGreeting).empty()) return macros_.expand(own(PartKind::kGreeting));
    if (play_.greeting < 0 || card_->greetings.empty()) return "";
    if (play_.greeting >= std::ssize(card_->greetings))
      throw Error("{} has {} greetings, so none is number {}.", card_->name, card_->greetings.size(),
                  play_.greeting + 1);
    return macros_.expand(card_->greetings[play_.greeting]);
  }

  std::vector<Said> hear_chat(const std::string& greeting) {
    const std::string& character = card_->called();
    std::vector<Said> messages;
    const auto hear = [&](bool from_user, std::string_view text, bool is_answer) {
      if (text.empty()) return;
      messages.push_back({from_user ? play_.user : character, text, is_answer});
      macros_.note_message(from_user, text);
    };
    hear(false, greeting, false);
    for (const Message& message : book_.history)
      hear(message.role == "user", message.content, message.role != "user");
    hear(true, book_.question.text, false);
    return messages;
  }

  void fire(std::vector<Said> messages, int context, const TokenCounter& counter) {
    std::int64_t asked_for = 0;
    for (const Lorebook* lore : lorebooks_) {
      if (!lore->entries.empty()) asked_for += lore->budget.value_or(context);
    }
    if (asked_for == 0) return;
    LoreScene scene{
        .books = lorebooks_,
        .messages = std::move(messages),
        .background = {"{{persona}}", "{{description}}", "{{personality}}", "{{charDepthPrompt}}",
                       "{{scenario}}", "{{creatorNotes}}"},
        .occasion = occasion_,
        .budget = play_.lore_budget.value_or(std::min<std::int64_t>(asked_for, context / kLoreShare))};
    for (std::string& text : scene.background) text = macros_.preview(text);
    fired_ = fire_lore(scene, play_, macros_, counter);
  }

  void take(const PromptStep& step) {
    using enum PartKind;
    const auto from_card = [&](const char* label, const std::string& text, const std::string& format) {
      if (!text.empty()) add({kCharacter, label, macros_.expand(format), step.role, step.depth});
    };
    if (step.id == "main") {
      instructions(kSystem, step, book_.question.system.value_or(""), card_->system_prompt);
    } else if (step.id == "jailbreak") {
      instructions(kPostHistory, step, own(kPostHistory), card_->post_history);
    } else if (step.id == "charDescription") {
      from_card("Description", card_->description, "{{description}}");
    } else if (step.id == "charPersonality") {
      from_card("Personality", card_->personality, prompts_->personality_format);
    } else if (step.id == "scenario") {
      from_card("Scenario", card_->scenario, prompts_->scenario_format);
    } else if (step.id == "personaDescription") {
      add_own(kPersona);
    } else if (step.id == "worldInfoBefore" || step.id == "worldInfoAfter") {
      own_text_for(step.id);
    } else if (step.id == "dialogueExamples") {
      lore_at(LoreEntry::Place::kBeforeExamples);
      add({kExamples, "Example dialogue", examples()});
      lore_at(LoreEntry::Place::kAfterExamples);
    } else if (step.id == "chatHistory") {
      own_parts();
      past_history_ = true;
    } else {
      add({past_history_ ? kPostHistory : kSystem, step.name, macros_.expand(step.text), step.role,
           step.depth});
    }
  }

  // A preset that leaves a marker out does not silence what the user wrote or imported beside it.
  void own_text_for(std::string_view id) {
    if (id == "main") add({PartKind::kSystem, "", macros_.expand(book_.question.system.value_or(""))});
    if (id == "jailbreak")
      add({PartKind::kPostHistory, "", macros_.expand(own(PartKind::kPostHistory)), "system", 0});
    if (id == "personaDescription") add_own(PartKind::kPersona);
    if (id == "worldInfoBefore") lore_at(LoreEntry::Place::kBeforeCharacter);
    if (id == "worldInfoAfter") lore_at(LoreEntry::Place::kAfterCharacter);
  }

  // The user's own words go before the preset's, and the card's before both, with theirs as {{original}}.
  void instructions(PartKind kind, const PromptStep& step, const std::string& typed,
                    const std::string& in_the_card) {
    const std::string from_card = step.forbids_overrides ? "" : in_the_card;
    const std::string original = macros_.expand(typed.empty() ? step.text : typed);
    const std::string label = !from_card.empty() ? fmt::format("{}, from the card", definition_of(kind).label)
                              : typed.empty()    ? step.name
                                                 : "";
    add({kind, label, from_card.empty() ? original : macros_.expand(from_card, original), step.role,
         step.depth});
  }

  std::string examples() {
    static const Regex start("(?i)<start>");
    std::string text;
    start.split(card_->examples, [&](std::string_view dialogue, bool is_mark) {
      if (!is_mark && !trim(dialogue).empty())
        text += macros_.expand(fmt::format("{}\n{}\n\n", prompts_->examples_heading, trim(dialogue)));
    });
    return text;
  }

  void own_parts() {
    for (const PartKind kind : {PartKind::kCharacter, PartKind::kLore, PartKind::kMemories,
                                PartKind::kDocuments, PartKind::kExamples})
      add_own(kind);
  }

  void add_own(PartKind kind) {
    const bool late = book_.setup[kind].late;
    add({kind, "", macros_.expand(kind == PartKind::kPersona ? "{{persona}}" : own(kind)),
         late ? "user" : "system", late ? std::optional(1) : std::nullopt});
  }

  void lore_at(LoreEntry::Place place) {
    using enum LoreEntry::Place;
    for (const auto& [entry, text, why, left_out] : fired_) {
      if (entry->place != place) continue;
      Insert insert{
          .kind = PartKind::kLore, .label = entry->name, .text = text, .why = why, .left_out = left_out};
      if (const std::size_t slot = prompts_->lore_format.find("{0}");
          slot != std::string::npos && place <= kAfterCharacter)
        insert.text = std::string(prompts_->lore_format).replace(slot, 3, text);
      if (place == kBeforeNote || place == kAfterNote) insert.depth = card_->note.depth;
      if (place == kAtDepth) std::tie(insert.role, insert.depth) = std::pair(entry->role, entry->depth);
      add(std::move(insert));
    }
  }

  void add(Insert insert) {
    insert.text = std::string(trim(insert.text));
    if (past_history_ && !insert.depth) insert.depth = 0;
    if (!insert.text.empty()) book_.setup.inserts.push_back(std::move(insert));
  }

  static inline const Card kNobody{.name = "Assistant"};
  static inline const Prompts kUsualPrompts;

  Book& book_;
  const Play& play_;
  Occasion occasion_;
  const Card* card_ = &kNobody;
  const Prompts* prompts_ = &kUsualPrompts;
  std::vector<const Lorebook*> lorebooks_;
  Macros macros_{"", ""};
  std::vector<FiredLore> fired_;
  bool past_history_ = false;
};

}  // namespace

void write_script(Book& book, const Cast& cast, int context, const TokenCounter& counter, Occasion occasion,
                  Dials* dials) {
  Script script(book, cast, occasion);
  script.write(context, counter);
  if (dials != nullptr) script.fill_in(*dials);
}

CardCost cost_of(const std::shared_ptr<const Imported>& card, const TokenCounter& counter) {
  Book book;
  book.setup.play = Play{.lore_budget = Setup::kMaxContext, .scan_depth = 0};
  write_script(book, {card}, Setup::kMaxContext, counter);
  CardCost cost;
  for (const Insert& insert : book.setup.inserts) {
    if (!insert.left_out)
      (book.setup[insert.kind].permanent ? cost.permanent : cost.temporary) +=
          counter.count_roughly(insert.text);
  }
  return cost;
}

}  // namespace seeit
