#include "book/imports/lorebook.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxEntries = 20'000;
constexpr std::size_t kMaxKeys = 200'000;
constexpr std::size_t kMaxKeyBytes = 2000;
constexpr std::size_t kMaxGroups = 100;
// Each switch has one name inside a card, and another in SillyTavern's own file.
constexpr std::array<std::pair<const char*, const char*>, LoreEntry::kBackgrounds> kBackgroundSwitches = {
    {{"match_persona_description", "matchPersonaDescription"},
     {"match_character_description", "matchCharacterDescription"},
     {"match_character_personality", "matchCharacterPersonality"},
     {"match_character_depth_prompt", "matchCharacterDepthPrompt"},
     {"match_scenario", "matchScenario"},
     {"match_creator_notes", "matchCreatorNotes"}}};

std::vector<LoreKey> read_keys(Loose& fields, Loose::Names names, Report& report) {
  std::vector<std::string> texts = fields.texts(names);
  if (fields.raw(names).is_string() && !texts.empty() && !texts[0].starts_with('/')) {
    static const Regex item("[^,]+");
    const std::string line = std::move(texts[0]);
    const std::vector<std::string_view> items = item.matches(line);
    texts.assign(items.begin(), items.end());
  }
  std::vector<LoreKey> keys;
  for (const std::string& text : texts) {
    const std::string_view key = trim(text);
    try {
      if (key.size() > kMaxKeyBytes) throw Error("It is longer than {} bytes.", kMaxKeyBytes);
      const LoreKey read = LoreKey::written_as(key);
      // A macro's braces may make no sense as a pattern until they are filled in.
      if (read.pattern && key.find("{{") == std::string_view::npos) read.pattern->require_sound();
      if (!key.empty()) keys.push_back(read);
    } catch (const Error& refusal) {
      report.leave(fmt::format("The lore key {}. {}", excerpt(key), refusal.what()));
    }
  }
  return keys;
}

LoreEntry::Place read_place(Loose& fields, LoreEntry::Place usual, Report& report) {
  const std::string place = fields.text({"position"});
  if (place.empty()) return usual;
  if (place == "before_char") return LoreEntry::Place::kBeforeCharacter;
  if (place.size() == 1 && place[0] >= '0' && place[0] <= '6')
    return static_cast<LoreEntry::Place>(place[0] - '0');
  if (place != "after_char")
    report.leave(fmt::format("The lore position {} is not known, so such entries go after the character",
                             excerpt(place)));
  return LoreEntry::Place::kAfterCharacter;
}

// V3 lets an entry start with lines such as "@@depth 4", which are not for the model.
std::set<std::string> take_decorators(std::string& text, Report& report) {
  std::set<std::string> names;
  std::string_view content = text;
  while ((content = trim(content)).starts_with("@@")) {
    const std::string& name = *names.emplace(content.substr(0, content.find_first_of(" \n"))).first;
    if (name != "@@activate" && name != "@@dont_activate")
      report.leave(fmt::format("The lore decorator {}", name));
    content.remove_prefix(std::min(content.size(), content.find('\n')));
  }
  text = std::string(content);
  return names;
}

void read_group(Loose& fields, LoreEntry& entry) {
  static const Regex item(R"([^,\s][^,]*)");
  const std::string names = fields.text({"group"});
  std::set<std::string_view> distinct;
  for (const std::string_view name : item.matches(names)) distinct.insert(trim(name));
  if (distinct.size() > kMaxGroups) throw Error("A lore entry may be in at most {} groups.", kMaxGroups);
  entry.groups.assign(distinct.begin(), distinct.end());
  entry.group_weight =
      std::max(0.0, fields.number({"group_weight", "groupWeight"}).value_or(entry.group_weight));
  entry.leads_its_group = fields.flag({"group_override", "groupOverride"}).value_or(false);
  entry.group_by_score = fields.flag({"use_group_scoring", "useGroupScoring"}).value_or(false);
}

void read_timing(Loose& fields, LoreEntry& entry, Report& report) {
  entry.delay = fields.whole({"delay"}).value_or(0);
  entry.sticky = std::max(0, fields.whole({"sticky"}).value_or(0));
  entry.cooldown = std::max(0, fields.whole({"cooldown"}).value_or(0));
  entry.triggers = read_triggers(fields.texts({"triggers"}), report);
  const Loose::Names waits = {"delay_until_recursion", "delayUntilRecursion"};
  entry.recursion_level = std::max<int>(
      0, fields.raw(waits).is_number() ? fields.whole(waits).value_or(0) : int(fields.flag(waits) == true));
}

void report_the_rest(Loose& fields, Report& report) {
  const Json& filter = fields.raw({"characterFilter", "character_filter"});
  for (const auto& [name, is_set] :
       {std::pair("vectorized", fields.flag({"vectorized"}) == true),
        {"automationId", !fields.text({"automation_id", "automationId"}).empty()},
        {"characterFilter", !member(filter, "names").empty() || !member(filter, "tags").empty()}}) {
    if (is_set) report.leave(fmt::format("The lore setting \"{}\"", name));
  }
}

// Inside a card, SillyTavern's own fields stand under "extensions", and win.
Json flattened(Json entry) {
  for (const Json extensions = member(entry, "extensions"); const auto& item : extensions.items()) {
    if (extensions.is_object() && !item.value().is_null()) entry[item.key()] = item.value();
  }
  return entry;
}

std::optional<LoreEntry> read_entry(const Json& json, LoreEntry::Place usual_place, Report& report) {
  const Json flat = flattened(json);
  Loose fields(flat, report);
  if (!fields.flag({"enabled"}).value_or(true) || fields.flag({"disable"}).value_or(false))
    return std::nullopt;
  LoreEntry entry;
  entry.content = fields.text({"content"});
  const std::set<std::string> decorators = take_decorators(entry.content, report);
  if (decorators.contains("@@dont_activate") && !decorators.contains("@@activate")) return std::nullopt;
  entry.keys = read_keys(fields, {"keys", "key"}, report);
  entry.name = fields.text({"comment", "name"});
  if (entry.name.empty()) entry.name = entry.keys.empty() ? "Unnamed" : entry.keys[0].text;
  if (fields.flag({"selective"}).value_or(false))
    entry.secondary_keys = read_keys(fields, {"secondary_keys", "keysecondary"}, report);
  entry.logic = static_cast<LoreEntry::Logic>(std::clamp(fields.whole({"selectiveLogic"}).value_or(0), 0, 3));
  entry.constant = fields.flag({"constant"}).value_or(false) || decorators.contains("@@activate");
  entry.order = fields.number({"insertion_order", "order"}).value_or(entry.order);
  entry.place = read_place(fields, usual_place, report);
  entry.depth = std::max(0, fields.whole({"depth"}).value_or(entry.depth));
  entry.role = role_in(fields);
  if (fields.flag({"useProbability"}).value_or(true))
    entry.probability = fields.number({"probability"}).value_or(100);
  entry.case_sensitive = fields.flag({"case_sensitive", "caseSensitive"}).value_or(false);
  entry.whole_words = fields.flag({"match_whole_words", "matchWholeWords"});
  entry.scan_depth = fields.whole({"scan_depth", "scanDepth"});
  for (std::size_t index = 0; const auto& [in_a_card, in_a_file] : kBackgroundSwitches)
    entry.looks_in.at(index++) = fields.flag({in_a_card, in_a_file}).value_or(false);
  entry.ignores_budget = fields.flag({"ignore_budget", "ignoreBudget"}).value_or(false);
  entry.fires_others = !fields.flag({"prevent_recursion", "preventRecursion"}).value_or(false);
  entry.fired_by_others = !fields.flag({"exclude_recursion", "excludeRecursion"}).value_or(false);
  read_group(fields, entry);
  read_timing(fields, entry, report);
  report_the_rest(fields, report);
  return entry.content.empty() ? std::nullopt : std::optional(std::move(entry));
}

// Entries may come as an object whose keys are numbers, and then "10" must not come before "2".
std::vector<const Json*> in_order(const Json& entries) {
  std::vector<std::pair<std::string, const Json*>> numbered;
  for (const auto& item : entries.items())
    numbered.emplace_back(fmt::format("{:>12}", item.key()), &item.value());
  std::ranges::stable_sort(numbered, {}, &decltype(numbered)::value_type::first);
  std::vector<const Json*> ordered(numbered.size());
  std::ranges::transform(numbered, ordered.begin(), &decltype(numbered)::value_type::second);
  return ordered;
}

}  // namespace

LoreKey LoreKey::written_as(std::string_view text) {
  std::string composed = normalize(text, NormalForm::kNfc);
  auto pattern = ScriptPattern::written_in(composed);
  return {std::move(composed), fold_case(text), std::move(pattern)};
}

Triggers read_triggers(const std::vector<std::string>& names, Report& report) {
  Triggers triggers{names.empty(), names.empty()};
  for (const std::string& name : names) {
    if (name == "normal") {
      triggers.new_message = true;
    } else if (name == "swipe" || name == "regenerate") {
      triggers.retry = true;
    } else {
      report.leave(
          fmt::format("The trigger {}: only a new message and a retry make a book here", excerpt(name)));
    }
  }
  return triggers;
}

std::string role_in(Loose& fields) {
  const std::string role = fields.text({"role"});
  if (role == "user" || role == "1") return "user";
  return role == "assistant" || role == "2" ? "assistant" : "system";
}

Lorebook read_lorebook(const Json& json, Report& report) {
  Loose fields(json, report);
  Lorebook book{.name = fields.text({"name"})};
  const Json& entries = fields.raw({"entries"});
  if (entries.size() > kMaxEntries)
    throw Error("A lorebook may have at most {} entries, and this has {}.", kMaxEntries, entries.size());
  if (const int budget = fields.whole({"token_budget"}).value_or(0); budget > 0) book.budget = budget;
  const int scan_depth = fields.whole({"scan_depth"}).value_or(0);
  const bool recursive = fields.flag({"recursive_scanning"}).value_or(true);

  // SillyTavern fills a missing position in differently for a card's list and for its own file.
  const auto usual_place =
      entries.is_array() ? LoreEntry::Place::kAfterCharacter : LoreEntry::Place::kBeforeCharacter;

  std::size_t keys = 0;
  for (const Json* item : in_order(entries)) {
    book.has_text = book.has_text || !trim(Loose(*item, report).text({"content"})).empty();
    std::optional<LoreEntry> entry =
        item->is_object() ? read_entry(*item, usual_place, report) : std::nullopt;
    if (!entry) continue;
    keys += entry->keys.size() + entry->secondary_keys.size();
    if (keys > kMaxKeys) throw Error("A lorebook may have at most {} keys.", kMaxKeys);
    if (!entry->scan_depth && scan_depth > 0) entry->scan_depth = scan_depth;
    entry->fired_by_others &= recursive;
    book.entries.push_back(std::move(*entry));
  }
  if (!book.entries.empty()) report.use(fmt::format("Lore entries: {}", book.entries.size()));
  if (book.budget) report.use(fmt::format("A lore budget of {} tokens", *book.budget));
  if (const std::size_t idle = entries.size() - book.entries.size(); idle > 0)
    report.leave(fmt::format("Lore entries that are switched off, empty or unreadable: {}", idle));
  return book;
}

}  // namespace seeit
