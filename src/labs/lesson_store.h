#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "labs/lesson.h"
#include "support/files.h"

namespace seeit {

struct ListedLesson : Lesson {
  std::string name;
  bool own = false;
  bool built_in = false;
};

struct LessonList {
  std::vector<ListedLesson> lessons;
  std::vector<std::string> problems;  // There is one for each file that cannot be read.
  fs::path folder;
};

// The lessons that come with the program, and the teacher's own files in `folder`. One of those stands in
// for a built-in lesson of the same name. Any thread may call it, and so may several programs at once.
class LessonStore {
 public:
  explicit LessonStore(fs::path folder) : folder_(std::move(folder)) {}

  LessonList list() const;
  // Gives the lesson's text, as a teacher would edit it or hand it out.
  std::string file(const std::string& name) const;

  // Replaces a lesson of the teacher's own that has the same title. Gives its name.
  std::string add(std::string_view text);
  // Adds a step to the lesson of this title, which may be new. Gives how many steps it then has.
  int add_step(const std::string& title, const Json& step);
  void attach_fallback(const std::string& name, int step, const Answer& answer);
  void remove(const std::string& name);

 private:
  // Keeps other threads and programs from changing a lesson, for as long as the result lives.
  std::unique_ptr<File> lock() const;
  std::string stored_text(const std::string& name) const;
  std::string name_for(const std::string& title) const;
  fs::path own_path(const std::string& name) const;

  fs::path folder_;
};

}  // namespace seeit
