#pragma once

#include "labs/lesson_store.h"
#include "roleplay/imported_files.h"

namespace seeit {

struct ImportedLesson {
  std::string name;
};

using ImportResult = std::variant<ListedFile, ImportedLesson>;

// Takes any file that the program can read, and tells what it is from its bytes.
ImportResult import_file(std::string_view bytes, const std::string& file_name,
                         const ConversationStore& conversations, ImportedFiles& files, LessonStore& lessons);

}  // namespace seeit
