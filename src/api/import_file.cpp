#include "api/import_file.h"

#include "labs/lesson.h"
#include "roleplay/exchange.h"

namespace seeit {
namespace {

bool is_lesson_file(std::string_view text) {
  try {
    return text.find("\"steps\"") != std::string_view::npos && is_lesson(parse_json(text, ""));
  } catch (const Error&) {
    return false;  // The reader of cards and presets says what is wrong with it.
  }
}

}  // namespace

ImportResult import_file(std::string_view bytes, const std::string& file_name,
                         const ConversationStore& conversations, ImportedFiles& files, LessonStore& lessons) {
  const std::string_view text = without_byte_order_mark(bytes);
  // A lesson comes first, since its fallbacks are conversation files.
  if (is_lesson_file(text)) return ImportedLesson{lessons.add(text)};
  if (is_conversation_file(text)) return import_conversation(text, file_name, conversations, files);
  return files.import(bytes, file_name);
}

}  // namespace seeit
