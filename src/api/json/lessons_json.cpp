#include "api/json/lessons_json.h"

#include "api/json/fields.h"
#include "conversation/answer_json.h"

namespace seeit {
namespace {

// A lesson is sent with only the fields that its file has.
Json without_nulls(const Json& object) {
  Json kept = Json::object();
  for (const auto& [name, value] : object.items()) {
    if (!value.is_null()) kept[name] = value;
  }
  return kept;
}

}  // namespace

Json to_json(const LessonStep& step) {
  Json json = without_nulls({{"say", step.say},           {"new", step.new_conversation},
                             {"dials", step.dials},       {"book", step.book},
                             {"system", step.system},     {"ask", step.ask},
                             {"again", step.again},       {"beside", step.beside},
                             {"show", step.show},         {"point", step.point},
                             {"notes", step.notes},       {"model", step.model},
                             {"seed", step.seed},         {"raw", step.raw},
                             {"thinking", step.thinking}, {"open", step.open},
                             {"token", step.token},       {"vote", step.vote},
                             {"picture", step.picture},   {"silent", step.silent},
                             {"follows", step.follows},   {"aside", to_json(step.aside)},
                             {"larger", step.larger},     {"predict", step.predict},
                             {"explain", step.explain}});
  if (const auto& branch = step.branch) {
    json["branch"] = {{"step", branch->step},
                      {"token", branch->token},
                      {"text", branch->text},
                      {"ends", branch->ends},
                      {"goes_on", branch->goes_on}};
  }
  if (const auto& expect = step.expect) {
    json["expect"] = without_nulls({{"that", expect->that},
                                    {"words", expect->words},
                                    {"then", expect->then},
                                    {"else", expect->otherwise}});
  }
  if (step.fallback) json["fallback"] = to_json(*step.fallback);
  return json;
}

Json to_json(const ListedLesson& lesson) {
  return {{"name", lesson.name},         {"own", lesson.own},
          {"built_in", lesson.built_in}, {"title", lesson.title},
          {"about", lesson.about},       {"needs_chat", lesson.needs_chat},
          {"markdown", lesson.markdown}, {"steps", json_list(lesson.steps)},
          {"asked_as", lesson.asked_as}};
}

Json to_json(const LessonList& list) {
  return {
      {"lessons", json_list(list.lessons)}, {"problems", list.problems}, {"folder", list.folder.string()}};
}

}  // namespace seeit
