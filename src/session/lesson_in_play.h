#pragma once

#include "conversation/conversation.h"

namespace seeit {

struct LessonPlace {
  static constexpr int kMaxSteps = 200;

  std::string name;
  int step = 0;
  std::vector<std::optional<AnswerId>> answers;  // The last one of each step so far.
};

struct LessonInPlay {
  LessonPlace place;
  std::optional<ConversationId> report;  // The conversation that holds the findings that were saved in it.
  // The lesson that this one has interrupted, and the conversation that was then on the wall.
  std::optional<LessonPlace> back;
  std::optional<ConversationId> back_to;
};

Json to_json(const LessonInPlay& lesson);
LessonPlace read_lesson_place(const Json& json);
LessonInPlay read_lesson_in_play(const Json& json);

}  // namespace seeit
