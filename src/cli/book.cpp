#include <boost/algorithm/string/replace.hpp>

#include "api/json/book_json.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/builtin/opened_model.h"
#include "hub/catalogue.h"
#include "roleplay/exchange.h"
#include "sampling/dials_json.h"

namespace seeit::cli {
namespace {

constexpr std::size_t kPreviewBytes = 50;

std::vector<Message> read_messages(const Json& list) {
  std::vector<Message> messages;
  for (const Json& item : list) {
    messages.push_back({field<std::string>(item, "role"), field<std::string>(item, "content")});
    if (const std::string& role = messages.back().role; role != "user" && role != "assistant")
      throw Error(R"(A message's role must be "user" or "assistant", not {}.)", excerpt(role));
  }
  return messages;
}

// Gathers a book from the files and flags that it is given.
struct Gathering {
  Book book;
  std::vector<Note> notes;
  Cast cast;
  Json imports = Json::array();
  int max_tokens = Dials().max_tokens;
  std::map<std::string, std::shared_ptr<const Imported>> carried;

  Play& play() { return book.setup.play ? *book.setup.play : book.setup.play.emplace(); }

  const Imported& add(const std::string& path, std::string_view file, std::string_view kind) {
    const Imported& imported = *cast.emplace_back(std::make_shared<Imported>(read_import(file, path)));
    if (imported.kind() != kind) throw Error("{} is a {}, not a {}.", path, imported.kind(), kind);
    imports.emplace_back(to_json(imported.report))
        .update({{"file", path}, {"kind", kind}, {"name", imported.name}});
    play();
    return imported;
  }

  void add_chat(const std::string& path) {
    const std::string text = read_text_file(path);
    if (is_chat_file(text)) {
      const auto& chat = std::get<ForeignChat>(add(path, text, "chat").content);
      book.history = chat.conversation.history_to(chat.conversation.newest());
      play().greeting = -1;
      if (!chat.user.empty()) play().user = chat.user;
      return;
    }
    const Json file = parse_json(text, path);
    if (file.is_array()) {
      book.history = read_json_file(path, read_messages);
      return;
    }
    // An exported conversation also brings its notes, its files, and the book as it was last sent.
    const auto [conversation, files, findings] = read_conversation_file(file, path);
    book.history = conversation.history_to(conversation.shown);
    notes = conversation.notes_to(conversation.shown);
    if (conversation.shown && !conversation.at(*conversation.shown).is_from_client()) {
      book.setup = *conversation.at(*conversation.shown).setup;
      book.question.system = conversation.at(*conversation.shown).question.system;
    }
    for (const CarriedFile& one : files)
      carried[file_id(one.source)] = std::make_shared<Imported>(read_carried_file(one));
  }

  void add_named_files() {
    const ConversationStore store(database_path());
    const ImportedFiles stored(store);
    for (const std::string& id : play().files())
      cast.push_back(carried.contains(id) ? carried.at(id) : stored.read(id));
  }

  void add_files(const BookOptions& options) {
    if (!options.chat_file.empty()) add_chat(options.chat_file);
    if (book.setup.play && !options.card_file.empty()) play().character.reset();
    if (book.setup.play) add_named_files();
    if (!options.card_file.empty()) add(options.card_file, read_text_file(options.card_file), "character");
    for (const std::string& path : options.lorebook_files) add(path, read_text_file(path), "lorebook");
    for (const std::string& path : options.preset_files) {
      const auto& preset = std::get<ForeignPreset>(add(path, read_text_file(path), "preset").content);
      imports.back()["dials"] = to_json(preset.dials);
      if (preset.context) book.setup.context = preset.context;
      max_tokens = preset.dials.max_tokens;
    }
    if (options.user) play().user = *options.user;
    if (options.card_greeting) play().greeting = *options.card_greeting - 1;
    if (options.lore_budget) play().lore_budget = options.lore_budget;
  }
};

// "@name" stands for a file's text, whose line ends and last line break are only how it was saved.
std::string text_or_file(const std::string& value) {
  if (!value.starts_with('@')) return value;
  if (value.starts_with("@@")) return value.substr(1);
  std::string text = read_text_file(value.substr(1));
  require_utf8(text, value.substr(1));
  return boost::replace_all_copy(boost::replace_all_copy(std::string(trim(text)), "\r\n", "\n"), "\r", "\n");
}

void apply_flags(const BookOptions& options, Book& book, std::vector<Note>& notes) {
  book.question.text = options.text == "-" ? read_text_file("-") : options.text;
  book.question.thinking = options.thinking;
  for (const auto& [kind, value] : options.parts) {
    (kind == PartKind::kSystem ? book.question.system.emplace() : book.setup[kind].text) =
        text_or_file(value);
  }
  for (const auto& [names, permanent] : {std::pair(options.permanent, true), {options.temporary, false}}) {
    for (const std::string& name : names) book.setup[part_named(name)].permanent = permanent;
  }
  if (options.context) book.setup.context = options.context;
  if (options.answer_room) book.setup.answer_room = options.answer_room;
  book.setup = read_setup(to_json(book.setup));  // Checks it.
  for (const std::string& text : options.notes)
    notes.push_back(
        {.id = notes.empty() ? 1 : notes.back().id + 1, .text = text, .basis = Note::Basis::kHand});
}

void print_table(const Fit& fit, const TokenCounter& counter) {
  fmt::print("{:>9}  {:<26}{:<11}{}\n", "Tokens", "Part", "", "Text");
  for (const CountedPart& part : count_book(fit, counter).parts) {
    const bool is_in = part.is_in(fit.book.window);
    if (!is_in && part.kind == PartKind::kHistory) continue;
    const char* state = !is_in ? "DROPPED" : fit.book.setup[part.kind].permanent ? "permanent" : "temporary";
    const std::string_view preview = whole_characters(part.text, kPreviewBytes);
    const std::string_view line = preview.substr(0, preview.find('\n'));
    const std::string label =
        fmt::format("{}{}", definition_of(part.kind).label,
                    part.kind == PartKind::kHistory ? fmt::format(": {}", part.role) : "");
    fmt::print("{:>9}  {:<26}{:<11}{}{}\n",
               is_in ? std::to_string(part.tokens) : fmt::format("({})", part.tokens), label, state,
               harmless(line), line.size() < part.text.size() ? "…" : "");
    if (part.insert != nullptr && !part.insert->why.empty())
      fmt::print("{:>48}{}\n", "", harmless(fmt::format("{}: {}", part.insert->label, part.insert->why)));
  }
  fmt::print("{:>9}  sent\n{:>9}  kept for the answer\n{:>9}  free, of a context of {}\n",
             fit.prompt.ids.size(), fit.answer_room, fit.free(), fit.context);
  if (!fit.prompt.merged.empty()) fmt::print("{}\n", fit.prompt.merged);
  if (const int dropped = fit.book.window.dropped_messages; dropped > 0)
    fmt::print("The oldest {} of {} messages have dropped out.\n", dropped, fit.book.history.size());
}

}  // namespace

void book(const BookOptions& options) {
  Gathering gathered;
  gathered.add_files(options);
  auto& [book, notes, cast, imports, max_tokens, carried] = gathered;
  apply_flags(options, book, notes);
  for (const Json& imported : imports) print_report(stderr, imported);

  const Progress progress = terminal_progress();
  const ModelFiles files = find_model(options.model, Needed::kText, progress);
  const auto [tokenizer, chat_template] = open_text_rules(files);
  if (!chat_template && !(book.history.empty() && notes.empty()))
    progress.notice(files.name + " is a base model: it is sent the text alone.");
  const int context = book.setup.context ? *book.setup.context : read_model_context(files);
  const TokenCounter counter({tokenizer, chat_template.get()});
  if (book.setup.play) write_script(book, cast, context, counter);
  const Fit fit = fit_book(std::move(book), notes, context, max_tokens, counter);
  if (fit.problem) throw Error("{}", *fit.problem);

  if (options.json) {
    Json json = to_json(describe_book(fit, {.dropped_messages = true, .tokens = true}, counter));
    json["imports"] = imports;
    fmt::print("{}\n", dump(json));
  } else if (options.prompt) {
    fmt::print("{}", takes_colour(stdout) ? harmless(fit.prompt.text) : fit.prompt.text);
  } else {
    print_table(fit, counter);
  }
}

}  // namespace seeit::cli
