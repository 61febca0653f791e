#include "session/lesson_in_play.h"

namespace seeit {
namespace {

Json place_json(const LessonPlace& place) {
  Json answers = Json::array();
  for (const std::optional<AnswerId>& id : place.answers) answers.push_back(or_null(id));
  return {{"name", place.name}, {"step", place.step}, {"answers", std::move(answers)}};
}

}  // namespace

Json to_json(const LessonInPlay& lesson) {
  Json json = place_json(lesson.place);
  if (lesson.report) json["report"] = *lesson.report;
  if (lesson.back) json.update({{"back", place_json(*lesson.back)}, {"back_to", or_null(lesson.back_to)}});
  return json;
}

LessonPlace read_lesson_place(const Json& json) {
  LessonPlace place{field<std::string>(json, "name"),
                    field_between(json, "step", 0, LessonPlace::kMaxSteps - 1).value_or(0)};
  if (member(json, "answers").is_null()) return place;
  const Json& answers = list_field(json, "answers");
  if (answers.size() > LessonPlace::kMaxSteps)
    throw Error("A lesson has at most {} steps.", LessonPlace::kMaxSteps);
  for (const Json& id : answers)
    place.answers.push_back(id.is_null() ? std::nullopt
                                         : std::optional(checked<AnswerId>(id, "An answer's id")));
  return place;
}

LessonInPlay read_lesson_in_play(const Json& json) {
  LessonInPlay lesson{.place = read_lesson_place(json),
                      .report = optional_field<ConversationId>(json, "report"),
                      .back_to = optional_field<ConversationId>(json, "back_to")};
  if (const Json& back = member(json, "back"); !back.is_null()) lesson.back = read_lesson_place(back);
  return lesson;
}

}  // namespace seeit
