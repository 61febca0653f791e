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

// What a step leaves unset stays as the step before left it.
struct LessonStep {
  std::string say;
  std::optional<bool> new_conversation;
  // These two are checked, but stay as the teacher wrote them, because they name only what they change.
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
  std::optional<std::string> notes;  // They are the speaker's, and go to no phone.
  std::optional<std::string> model;  // An empty name stands for the presenter's own.
  std::optional<std::int64_t> seed;
  std::optional<bool> raw;
  std::optional<std::string> open;  // This is what follows the "#" in the page's address.
  std::optional<int> token;
  std::optional<bool> vote;
  std::optional<std::string> picture;
};

struct Lesson {
  std::string title;
  std::string about;
  bool needs_chat = false;
  bool markdown = false;  // The words of a version 1 file are plain text.
  std::vector<LessonStep> steps;
};

// Whether the file says that it is a lesson. It may still hold mistakes.
bool is_lesson(const Json& file);

// Throws an error that names the step with a mistake.
Lesson read_lesson(const Json& file);

// Adds a step to a lesson's text, or with no text begins a lesson of this title. Throws if the step is wrong.
std::string with_step(const std::optional<std::string>& text, const std::string& title, const Json& step);

// Gives a lesson's text with this answer as one step's "fallback". Only what the step shows of it is kept.
std::string with_fallback(const std::string& text, int step, const Answer& answer);

// The first release stored an answer's whole book in a fallback. This gives the text without that.
std::string without_hidden_text(const std::string& text);

}  // namespace seeit
