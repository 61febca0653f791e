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

std::unique_ptr<File> LessonStore::lock() const {
  fs::create_directories(folder_);
  make_private(folder_);
  auto folder = std::make_unique<File>(folder_);
  folder->lock();
  return folder;
}

std::string LessonStore::file(const std::string& name) const {
  return without_hidden_text(stored_text(name));
}

std::string LessonStore::stored_text(const std::string& name) const {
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
      list.lessons.push_back({read_lesson(parse_json(stored_text(name), "It")), name,
                              fs::exists(own_path(name)), built_in().contains(name)});
    } catch (const Error& refusal) {
      list.problems.push_back(fmt::format("{}: {}", name, refusal.what()));
    }
  }
  return list;
}

std::string LessonStore::add(std::string_view text) {
  const std::string title = read_lesson(parse_json(text, "The file")).title;
  const auto locked = lock();
  std::string name = name_for(title);
  write_file(own_path(name), {without_hidden_text(std::string(text))});
  return name;
}

std::string LessonStore::name_for(const std::string& title) const {
  std::string name;
  for (const LessonList listed = list(); const ListedLesson& lesson : listed.lessons) {
    if (lesson.title == title) name = lesson.name;
  }
  if (!name.empty()) return name;
  // The file that is named after this title may hold a lesson that has since been given another.
  const std::string stem = fmt::format("own-{:.8}", sha1_hex(dump(title)));
  name = stem + ".json";
  for (int number = 2; fs::exists(own_path(name)); ++number) name = fmt::format("{}-{}.json", stem, number);
  return name;
}

int LessonStore::add_step(const std::string& title, const Json& step) {
  if (trim(title).empty()) throw Error("Give the lesson a title.");
  const auto locked = lock();
  const std::string name = name_for(title);
  std::optional<std::string> text;
  if (fs::exists(own_path(name)) || built_in().contains(name)) text = file(name);
  const std::string longer = with_step(text, title, step);
  write_file(own_path(name), {longer});
  return static_cast<int>(parse_json(longer, name)["steps"].size());
}

void LessonStore::attach_fallback(const std::string& name, int step, const Answer& answer) {
  const auto locked = lock();
  write_file(own_path(name), {with_fallback(file(name), step, answer)});
}

void LessonStore::remove(const std::string& name) {
  const auto locked = lock();
  if (!fs::remove(own_path(name)))
    throw Error(Error::Kind::kNotFound, fmt::format("You have no lesson {}.", excerpt(name)));
}

}  // namespace seeit
