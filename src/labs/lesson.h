#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "support/json.h"

// A lesson is a file of steps that the page plays on the wall. docs/formats.md describes the format.
namespace seeit {

// A check on a step's answer, and what the lesson says whichever way it goes.
struct Expectation {
  std::string that;
  std::optional<std::vector<std::string>> words;
  std::string then;
  std::string otherwise;
};

// A step's answer that starts as an earlier one did, and goes on from one of its tokens with other text.
struct LessonBranch {
  int step = 0;   // From 1.
  int token = 0;  // From 1.
  std::string text;
  bool ends = false;
  bool goes_on = true;
};

// What a step leaves unset stays as the step before left it.
struct LessonStep {
  std::string say;
  std::optional<bool> new_conversation;
  // The dials and the book are checked, but stay as written, because they name only what they change.
  Json dials;
  Json book;
  std::optional<std::string> system;
  std::optional<std::vector<std::string>> ask;
  std::optional<bool> again;
  std::optional<bool> beside;  // The question is asked in the last answer's place.
  std::optional<std::string> show;
  std::optional<std::string> point;
  std::optional<Expectation> expect;
  std::optional<Answer> fallback;
  std::optional<std::string> notes;  // The speaker's notes go to no phone.
  std::optional<std::string> model;  // An empty name stands for the presenter's own.
  std::optional<std::int64_t> seed;
  std::optional<bool> raw;
  std::optional<bool> thinking;
  std::optional<std::string> open;  // The page's address, after the "#".
  std::optional<int> token;
  std::optional<bool> vote;
  std::optional<std::string> picture;
  std::optional<bool> silent;  // The clicker passes over the step, which only prepares a later one.
  std::optional<int> follows;  // The step whose answer ends the chat so far, from 1. With 0, none does.
  std::optional<LessonBranch> branch;
  std::optional<Aside> aside;
  std::optional<std::string> larger;  // How a large model differs.
  // A homework's questions: one before the step's result is shown, and one after.
  std::optional<std::string> predict;
  std::optional<std::string> explain;
};

struct Lesson {
  std::string title;
  std::string about;
  bool needs_chat = false;
  std::string asked_as;   // The words that find it, if it answers a question from the room.
  bool markdown = false;  // The words of a version 1 file are plain text.
  std::vector<LessonStep> steps;
};

// Whether the file calls itself a lesson. Such a file may still hold mistakes.
bool is_lesson(const Json& file);

// Throws an error that names the step with a mistake.
Lesson read_lesson(const Json& file);

// Adds a step, or a list of steps, to a lesson's text. With no text, it begins a lesson of this title.
std::string with_step(const std::optional<std::string>& text, const std::string& title, const Json& step);

// Gives a lesson's text with this answer as one step's "fallback". Only what the step shows of it is kept.
std::string with_fallback(const std::string& text, int step, const Answer& answer);

// The first release stored an answer's whole book in a fallback. This gives the text without that.
std::string without_hidden_text(const std::string& text);

}  // namespace seeit
