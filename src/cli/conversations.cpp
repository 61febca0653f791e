#include <fmt/chrono.h>

#include <ctime>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "store/library.h"
#include "wall/handout.h"

namespace seeit::cli {
namespace {

std::string one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return harmless(text);
}

}  // namespace

void list_conversations(const ListOptions& options) {
  const Json list = Library(database_path()).list(options.search);
  if (options.json) return fmt::print("{}\n", dump({{"conversations", list}}));
  if (list.empty())
    fmt::print(stderr, "No conversation {}.\n", options.search.empty() ? "is stored" : "has that");
  for (const Json& row : list) {
    const std::time_t changed = field<std::int64_t>(row, "changed_ms") / 1000;
    std::tm local{};
    localtime_r(&changed, &local);
    fmt::print("{:>5}  {:%Y-%m-%d %H:%M}  {:>5} answers  {}\n", field<int>(row, "id"), local,
               field<int>(row, "answers"), one_line(field<std::string>(row, "title")));
    if (const auto match = optional_field<std::string>(member(row, "match"), "text"))
      fmt::print("{:>40}{}\n", "", one_line(*match));
  }
}

void export_conversation(const ExportOptions& options) {
  const Library library(database_path());
  const Conversation conversation = library.outline(options.id);
  if (options.sillytavern)
    return fmt::print("{}", Collection(library).export_chat(conversation, options.answer));
  if (options.answer && !options.html) throw Error("--answer requires --html or --sillytavern.");
  const WholeAnswer whole = library.reader(options.id);
  fmt::print("{}", options.html ? write_handout(conversation, whole, {options.answer, options.alone})
                                : write_conversation_file(conversation, whole));
}

void import_conversation(const ImportOptions& options) {
  const Library library(database_path());
  const std::string file = read_text_file(options.file);
  if (!is_conversation_file(file)) {
    const Json imported = Collection(library).import(file, options.file);
    if (options.json) return fmt::print("{}\n", dump(imported));
    return print_report(stdout, imported);
  }
  const Conversation conversation = read_conversation_file(parse_json(file, options.file), options.file);
  const ConversationId id = library.add(conversation);
  if (options.json) return fmt::print("{}\n", dump({{"id", id}}));
  fmt::print("“{}” is now conversation {}.\n", one_line(conversation.title), id);
}

}  // namespace seeit::cli
