#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "conversation/play.h"
#include "support/json.h"
#include "text/message.h"

namespace seeit {

// The parts of a book, in their usual order.
enum class PartKind : std::uint8_t {
  kSystem,
  kCharacter,
  kPersona,
  kLore,
  kMemories,
  kDocuments,
  kExamples,
  kTools,
  kGreeting,
  kHistory,
  kWhiteboard,
  kMessage,
  kPostHistory,
  kPrefill,
  kTemplate
};
constexpr std::size_t kPartKinds = 15;

struct PartDefinition {
  PartKind kind;
  std::string_view name;
  std::string_view label;
  std::string_view means;
  bool written = false;    // The part's text is in the setup.
  bool optional = false;   // The part can be marked permanent or temporary.
  bool movable = false;    // The part can stand at the start, or late.
  bool permanent = false;  // `permanent` and `late` are the part's defaults.
  bool late = false;
};

std::span<const PartDefinition, kPartKinds> part_table();
const PartDefinition& definition_of(PartKind kind);
PartKind part_named(std::string_view name);

struct PartSetup {
  std::string text;
  bool permanent = false;
  bool late = false;  // Beside the new message, where a change does not spoil the cached history.
};

// A piece of a book that a card, a lorebook, a preset or a client supplied.
struct Insert {
  PartKind kind = PartKind::kSystem;
  std::string label;  // Empty for a text that the user wrote.
  std::string text;
  std::string role = "system";
  std::optional<int> depth;  // How many messages from the end to insert it. Unset: at the start.
  std::string why;           // For lore.
  bool left_out = false;
  std::vector<ToolCall> calls;  // These two are as in a Message.
  std::string call_id;
};

// How the model is to use the book's tools.
struct ToolUse {
  enum class Choice : std::uint8_t { kAuto, kNone, kRequired };
  static constexpr std::array kChoices = {"auto", "none", "required"};

  Choice choice = Choice::kAuto;
  std::string tool;  // If it is named, this one must be called, once.
  bool several = true;

  bool operator==(const ToolUse&) const = default;
};

Json to_json(const std::vector<ToolCall>& calls);
std::vector<ToolCall> read_calls(const Json& json);

// All that the user sets about the book, apart from the system prompt, which goes with the question.
struct Setup {
  static constexpr int kMinContext = 16;
  static constexpr int kMaxContext = 2'000'000;

  Setup();
  PartSetup& operator[](PartKind kind) { return parts.at(static_cast<std::size_t>(kind)); }
  const PartSetup& operator[](PartKind kind) const { return parts.at(static_cast<std::size_t>(kind)); }

  std::array<PartSetup, kPartKinds> parts;
  std::optional<int> context;      // Unset: the model's own.
  std::optional<int> answer_room;  // Unset: the length limit, up to a quarter of the context.
  bool take_notes = false;
  bool send_notes = true;
  int notes_budget = 200;
  ToolUse tool_use;

  std::optional<Play> play;
  bool from_client = false;
  // Under `play` they are written afresh for each book, and stand in for the system prompt and the parts'
  // own texts. From a client they are the whole book.
  std::vector<Insert> inserts;
};

Setup read_setup(const Json& json);
// The same without what only the program may set, since a book may come back just as an answer gave it.
Setup read_own_setup(const Json& json);
Json to_json(const Setup& setup);
// The table of parts and the default setup, for the page.
Json describe_setup();

// What was left out to make a book fit.
struct Window {
  int dropped_messages = 0;  // The oldest of the history, in whole exchanges.
  std::bitset<kPartKinds> dropped_parts;

  bool drops(PartKind kind) const { return dropped_parts[static_cast<std::size_t>(kind)]; }
  void drop(PartKind kind, bool dropped = true) { dropped_parts[static_cast<std::size_t>(kind)] = dropped; }
};

Window read_window(const Json& json);
Json to_json(const Window& window);

}  // namespace seeit
