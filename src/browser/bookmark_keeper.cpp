#include "browser/bookmark_keeper.h"

namespace seeit {
namespace {

constexpr const char* kSetting = "bookmark";

Json record_of(const Bookmark& bookmark) {
  Json record = {{"conversation", or_null(bookmark.conversation)}, {"setup", setup_record(bookmark.setup)}};
  if (!bookmark.lesson || !bookmark.before_lesson) return record;
  record["lesson"] = to_json(*bookmark.lesson);
  record["lesson"].update({{"chat_before", or_null(bookmark.chat_before_lesson)},
                           {"setup_before", setup_record(*bookmark.before_lesson)}});
  return record;
}

Bookmark bookmark_in(const Json& record) {
  Bookmark bookmark{optional_field<ConversationId>(record, "conversation"),
                    read_setup_record(member(record, "setup"))};
  const Json& lesson = member(record, "lesson");
  if (lesson.is_null()) return bookmark;
  bookmark.lesson = read_lesson_in_play(lesson);
  bookmark.chat_before_lesson = optional_field<ConversationId>(lesson, "chat_before");
  bookmark.before_lesson = read_setup_record(member(lesson, "setup_before"));
  return bookmark;
}

}  // namespace

void BookmarkKeeper::return_to_it() {
  if (std::exchange(returned_, true)) return;
  try {
    saved_ = app_.settings.find(kSetting);
    if (!saved_.is_null()) app_.setups.return_to(bookmark_in(saved_));
  } catch (const Error&) {
    saved_ = Json();  // Its conversation has been deleted, so the wall starts empty.
  }
}

void BookmarkKeeper::save() {
  if (!returned_) return;
  Json record = record_of(app_.setups.bookmark());
  if (record != saved_) app_.settings.save(kSetting, saved_ = std::move(record));
}

}  // namespace seeit
