#pragma once

#include "labs/lesson_store.h"
#include "support/json.h"

namespace seeit {

Json to_json(const LessonStep& step);
Json to_json(const ListedLesson& lesson);
Json to_json(const LessonList& list);

}  // namespace seeit
