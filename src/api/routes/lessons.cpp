// Lesson files, and the lesson that is being given.
#include "api/json/lessons_json.h"
#include "api/route.h"

namespace seeit {
namespace {

std::string lesson_in(const Call& call) {
  return field<std::string>(call.body, "name");
}

ApiReply add_lesson(const Call& call) {
  return reply({{"name", call.app.lessons.add(without_byte_order_mark(call.request.body))}}, 201);
}

ApiReply add_step(const Call& call) {
  return reply({{"steps", call.app.lessons.add_step(field<std::string>(call.body, "title"),
                                                    member(call.body, "step"))}});
}

void attach_fallback(const Call& call) {
  call.app.lessons.attach_fallback(lesson_in(call), field<int>(call.body, "step"),
                                   call.app.session.answer(field<AnswerId>(call.body, "answer")));
}

void remove_lesson(const Call& call) {
  call.app.lessons.remove(lesson_in(call));
}

ApiReply list_lessons(const Call& call) {
  return reply(to_json(call.app.lessons.list()));
}

ApiReply lesson_file(const Call& call) {
  return JsonReply{.text = call.app.lessons.file(lesson_in(call))};
}

void play_lesson(const Call& call) {
  LessonPlace lesson = read_lesson_place(call.body);
  call.app.lessons.file(lesson.name);  // This refuses a lesson that is not there.
  call.app.setups.play_lesson(std::move(lesson), field(call.body, "detour", false));
}

void end_lesson(const Call& call) {
  call.app.setups.end_lesson([&] { call.app.stop_background_work(); });
}

}  // namespace

std::vector<Route> lesson_routes() {
  return {
      {"GET", "/api/lessons", list_lessons},
      {"POST", "/api/lessons", add_lesson, Route::Kind::kFile},
      {"POST", "/api/lessons/file", lesson_file},
      {"POST", "/api/lessons/step", add_step},
      {"POST", "/api/lessons/fallback", done<attach_fallback>},
      {"POST", "/api/lessons/delete", done<remove_lesson>},
      {"POST", "/api/lesson", done<play_lesson>},
      {"POST", "/api/lesson/end", done<end_lesson>},
  };
}

}  // namespace seeit
