#include "labs/lesson_store.h"

#include <set>

#include "support/crypto.h"
#include "support/embedded.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// Each file's text, by its name.
const Json& built_in() {
  static const Json files = parse_json(*embedded_file("lessons.json"), "The built-in lessons");
  return files;
}

}  // namespace

fs::path LessonStore::own_path(const std::string& name) const {
  if (fs::path(name).filename() != name || !name.ends_with(".json"))
    throw Error("{} is no lesson's name.", excerpt(name));
  return folder_ / name;
}

std::string LessonStore::file(const std::string& name) const {
  if (fs::exists(own_path(name))) return read_text_file(own_path(name));
  if (built_in().contains(name)) return built_in()[name];
  throw Error(Error::Kind::kNotFound, fmt::format("There is no lesson {}.", excerpt(name)));
}

LessonList LessonStore::list() const {
  std::set<std::string> names;
  for (const auto& item : built_in().items()) names.insert(item.key());
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(folder_, no_folder)) {
    if (entry.path().extension() == ".json") names.insert(entry.path().filename());
  }
  LessonList list{.folder = folder_};
  for (const std::string& name : names) {
    try {
      list.lessons.push_back({read_lesson(parse_json(file(name), "It")), name, fs::exists(own_path(name)),
                              built_in().contains(name)});
    } catch (const Error& refusal) {
      list.problems.push_back(fmt::format("{}: {}", name, refusal.what()));
    }
  }
  return list;
}

std::string LessonStore::add(std::string_view text) {
  const std::string title = read_lesson(parse_json(text, "The file")).title;
  const std::scoped_lock lock(changing_);
  std::string name = name_for(title);
  write_file(own_path(name), {text});
  return name;
}

std::string LessonStore::name_for(const std::string& title) const {
  std::string name = fmt::format("own-{:.8}.json", sha1_hex(dump(title)));
  for (const LessonList listed = list(); const ListedLesson& lesson : listed.lessons) {
    if (lesson.title == title) name = lesson.name;
  }
  return name;
}

int LessonStore::add_step(const std::string& title, const Json& step) {
  if (trim(title).empty()) throw Error("Give the lesson a title.");
  const std::scoped_lock lock(changing_);
  const std::string name = name_for(title);
  std::optional<std::string> text;
  if (fs::exists(own_path(name)) || built_in().contains(name))
    read_lesson(parse_json(text.emplace(file(name)), name));
  const std::string longer = with_step(text, title, step);
  write_file(own_path(name), {longer});
  return static_cast<int>(parse_json(longer, name)["steps"].size());
}

void LessonStore::attach_fallback(const std::string& name, int step, const Answer& answer) {
  const std::scoped_lock lock(changing_);
  const std::string text = file(name);
  const std::size_t steps = read_lesson(parse_json(text, name)).steps.size();
  if (step < 0 || std::cmp_greater_equal(step, steps))
    throw Error("This lesson has {} steps, so no step {}.", steps, step);
  auto lesson = nlohmann::ordered_json::parse(text);  // The teacher's order of fields stays.
  lesson["steps"][step]["fallback"] = nlohmann::ordered_json::parse(write_fallback(answer));
  write_file(own_path(name), {lesson.dump(2), "\n"});
}

void LessonStore::remove(const std::string& name) {
  const std::scoped_lock lock(changing_);
  if (!fs::remove(own_path(name)))
    throw Error(Error::Kind::kNotFound, fmt::format("You have no lesson {}.", excerpt(name)));
}

}  // namespace seeit
