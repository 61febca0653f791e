#include <fmt/chrono.h>

#include <ctime>

#include "api/json/library_json.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "roleplay/exchange.h"
#include "room/handout.h"
#include "room/report_page.h"

namespace seeit::cli {
namespace {

std::string one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return harmless(text);
}

}  // namespace

void list_conversations(const ListOptions& options) {
  const ConversationStore store(database_path());
  const std::vector<ListedConversation> list = store.list(options.search, ImportedFiles(store).names());
  if (options.json) return fmt::print("{}\n", dump(to_json(list)));
  if (list.empty())
    fmt::print(stderr, "No conversation {}.\n", options.search.empty() ? "is stored" : "has that");
  for (const ListedConversation& row : list) {
    const std::time_t changed = row.changed_ms / 1000;
    std::tm local{};
    localtime_r(&changed, &local);
    fmt::print("{:>5}  {:%Y-%m-%d %H:%M}  {:>5} answers  {}\n", row.id, local, row.answers,
               one_line(row.title));
    if (row.match) fmt::print("{:>40}{}\n", "", one_line(row.match->text));
  }
}

void export_conversation(const ExportOptions& options) {
  const ConversationStore store(database_path());
  const ImportedFiles files(store);
  const Conversation conversation = store.outline(options.id);
  if (options.sillytavern) return fmt::print("{}", export_chat(conversation, options.answer, store, files));
  if (options.answer && !options.html) throw Error("--answer requires --html or --sillytavern.");
  if (options.report)
    return fmt::print("{}", write_report(FindingStore(store.database()).report(options.id), options.author));
  const HandoutPlan plan{.last = options.answer, .alone = options.alone};
  fmt::print("{}", options.html ? write_handout(conversation, store.reader(options.id), plan, files.names())
                                : seeit::export_conversation(conversation, store, files));
}

void import_conversation(const ImportOptions& options) {
  const ConversationStore store(database_path());
  ImportedFiles files(store);
  LessonStore lessons(store.database().parent_path() / "lessons");
  const std::string file = read_text_file(options.file);
  const ImportResult result = import_file(file, options.file, store, files, lessons);
  if (const auto* listed = std::get_if<ListedFile>(&result);
      listed != nullptr && is_conversation_file(file)) {
    const ImportRow& row = listed->row;
    if (options.json) return fmt::print("{}\n", dump({{"id", *row.conversation}}));
    return fmt::print("“{}” is now conversation {}.\n", one_line(row.name), *row.conversation);
  }
  if (options.json) return fmt::print("{}\n", dump(to_json(result)));
  if (const auto* lesson = std::get_if<ImportedLesson>(&result))
    return fmt::print("The lesson is now {}.\n", lesson->name);
  print_report(stdout, to_json(result));
}

}  // namespace seeit::cli
