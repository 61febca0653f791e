#include "roleplay/exchange.h"

#include "book/imports/card_file.h"
#include "conversation/public_answer.h"
#include "store/finding_store.h"

namespace seeit {

std::string export_conversation(const Conversation& conversation, const ConversationStore& store,
                                const ImportedFiles& files) {
  const WholeAnswer whole = store.reader(conversation.id);
  std::set<std::string> needed;
  const auto need = [&](const Setup& book) {
    for (const std::string& id : book.play.value_or(Play()).files()) needed.insert(id);
  };
  if (conversation.setup) need(conversation.setup->book);
  if (conversation.setup && conversation.setup->preset) needed.insert(*conversation.setup->preset);
  if (conversation.shown) need(*whole(conversation.at(*conversation.shown)).setup);
  std::vector<CarriedFile> carried;
  for (const std::string& id : needed) {
    if (std::optional<CarriedFile> file = files.carry(id)) carried.push_back(*std::move(file));
  }
  SavedReport report;
  try {
    if (conversation.id) report = FindingStore(store.database()).report(*conversation.id);
  } catch (const Error&) {
    report = {};  // An export is also the way out when the database has failed.
  }
  return write_conversation_file(conversation, whole, carried, report.findings);
}

Imported read_carried_file(const CarriedFile& file) {
  try {
    if (std::max(file.source.size(), file.portrait.size()) > kMaxCardBytes)
      throw Error("A card, a lorebook, a preset or a portrait may be at most {} MiB.", kMaxCardBytes >> 20);
    Imported read = read_source(parse_json(file.source, "It"), file.name);
    if (read.had_secrets) throw Error("It holds secrets, which no export does.");
    return read;
  } catch (const Error& refusal) {
    throw Error("The file {} in this conversation: {}", excerpt(file.name), refusal.what());
  }
}

ListedFile import_conversation(std::string_view text, const std::string& file_name,
                               const ConversationStore& store, const ImportedFiles& files) {
  const auto [conversation, carried, findings] =
      read_conversation_file(parse_json(text, file_name), file_name);
  // All are read before any is stored, so that a damaged one leaves nothing behind.
  std::vector<Imported> read;
  std::ranges::transform(carried, std::back_inserter(read), read_carried_file);
  ImportRow row{.kind = "chat",
                .name = conversation.title,
                .file_name = fs::path(file_name).filename(),
                .used = {fmt::format("Answers, with their guesses: {}", conversation.answers.size())}};
  for (std::size_t index = 0; index < carried.size(); ++index) {
    files.receive(carried[index], read[index]);
    row.used.push_back(fmt::format("The {} “{}”", read[index].kind(), read[index].name));
  }
  row.conversation = store.add(conversation);
  for (const SavedFinding& finding : findings) FindingStore(store.database()).add(*row.conversation, finding);
  row.id = fmt::format("chat-{}", *row.conversation);
  return {std::move(row), ChatFacts{}};
}

std::string export_chat(const Conversation& conversation, std::optional<AnswerId> last,
                        const ConversationStore& store, const ImportedFiles& files) {
  last = conversation.end_of_export(last);
  const WholeAnswer whole = store.reader(conversation.id);
  const Answer first = whole(*conversation.path_to(last).front());
  ChatNames names{.greeting = greeting_in(first)};
  if (const std::optional<Play>& play = first.setup->play) {
    names.user = play->user;
    if (play->character) names.character = files.name_of(*play->character).value_or(names.character);
  }
  if (const auto* imported = std::get_if<ImportedOrigin>(&first.origin))
    names.character = imported->name.value_or(names.character);
  Conversation with_whole_questions = conversation;
  for (auto& [id, answer] : with_whole_questions.answers) {
    if (answer.question_shortened) answer.question = whole(answer).question;
  }
  return write_chat_file(with_whole_questions, last, names);
}

}  // namespace seeit
