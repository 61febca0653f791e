#include "book/imports/chat_file.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "conversation/activity.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

bool is_header(const Json& line) {
  return !line.contains("mes") &&
         (line.contains("chat_metadata") || line.contains("user_name") || line.contains("character_name"));
}

// An answer needs a question, so what comes between two of the character's messages is gathered for the
// second. Its `origin` keeps those lines as they were, for the page to show and an export to give back.
class ChatReader {
 public:
  explicit ChatReader(Report& report) : report_(report) {}

  void read(const Json& line) {
    Loose fields(line, report_);
    if (is_header(line)) return read_header(fields);
    if (!line.contains("mes")) throw Error("It is no message: it has no \"mes\".");
    const bool is_user = fields.flag({"is_user"}).value_or(false);
    const bool hidden = fields.flag({"is_system"}).value_or(false);
    // A date is only carried along, so no spelling of one can stop an import.
    const Json& date = fields.raw({"send_date"});
    ImportedMessage message{fields.text({"name"}), is_user, hidden, date.is_primitive() ? date : Json(),
                            text_of(fields.raw({"mes"}), "mes")};
    if (message.name->empty()) message.name.reset();
    ++(hidden ? hidden_ : shown_);
    if (std::string& name = is_user ? chat_.user : chat_.character; name.empty() && !hidden)
      name = message.name.value_or("");
    if (is_user || hidden) return before_.push_back(std::move(message));
    add_swipes(fields, message);
  }

  // What is read after this becomes a branch from the very start.
  void end_branch() {
    if (!before_.empty()) parent_ = add("", {.unanswered = true}, "");
    before_.clear();
    if (parent_) chat_.conversation.shown = std::exchange(parent_, std::nullopt);
  }

  ForeignChat finish() && {
    if (shown_ + hidden_ == 0) throw Error("The chat has no messages.");
    end_branch();
    Conversation& conversation = chat_.conversation;
    conversation.title = fmt::format(
        "A chat with {}", chat_.character.empty() ? "a character" : whole_characters(chat_.character, 100));
    report_.use(fmt::format("Messages: {}", shown_));
    if (swipes_ > 0) report_.use(fmt::format("Other swipes, as branches: {}", swipes_));
    if (hidden_ > 0)
      report_.leave(fmt::format("Hidden messages, which are kept but not sent to the model: {}", hidden_));
    return std::move(chat_);
  }

 private:
  // Chub wraps a text in an object.
  std::string text_of(const Json& value, const char* name) {
    return Loose({{name, value.contains("message") ? value["message"] : value}}, report_).text({name});
  }

  void read_header(Loose& fields) {
    for (const auto& [field, name] :
         {std::pair("user_name", &chat_.user), {"character_name", &chat_.character}}) {
      if (std::string text = fields.text({field}); text != "unused") *name = std::move(text);
    }
    if (!Loose(fields.raw({"chat_metadata"}), report_).text({"note_prompt"}).empty())
      report_.leave("The author's note. Put it in the book as designated memories");
  }

  // The swipe that was shown comes last, so that it is the newest.
  void add_swipes(Loose& fields, const ImportedMessage& message) {
    std::vector<std::string> swipes;
    for (const Json& swipe : fields.raw({"swipes"})) swipes.push_back(text_of(swipe, "swipes"));
    const std::string& text = *message.text;
    const int stated = fields.whole({"swipe_id"}).value_or(-1);
    const auto shown = static_cast<std::size_t>(stated >= 0 && stated < std::ssize(swipes)
                                                    ? stated
                                                    : std::ranges::find(swipes, text) - swipes.begin());
    const std::string model = Loose(fields.raw({"extra"}), report_).text({"model"});
    const auto origin = [&](std::size_t swipe) {
      return ImportedOrigin{message.name, message.send_date, static_cast<int>(swipe)};
    };
    for (std::size_t swipe = 0; swipe < swipes.size(); ++swipe) {
      if (swipe == shown) continue;
      add(swipes[swipe], origin(swipe), model);
      ++swipes_;
    }
    parent_ = add(text, origin(shown), model);
    before_.clear();
  }

  AnswerId add(const std::string& text, ImportedOrigin origin, const std::string& model) {
    std::map<AnswerId, Answer>& answers = chat_.conversation.answers;
    if (answers.size() == Conversation::kMaxAnswers)
      throw Error("A conversation holds at most {} answers, swipes included.", Conversation::kMaxAnswers);
    std::string question;
    for (const ImportedMessage& message : before_) {
      if (message.is_system == false) question.append(question.empty() ? "" : "\n\n").append(*message.text);
    }
    origin.before = before_;
    if (before_.size() == 1 && before_[0].text == question) origin.before[0].text.reset();
    // Every swipe has its own copy of what came before it.
    bytes_ += dump(to_json(Origin(origin))).size() + question.size();
    if (bytes_ > kMaxBytes)
      throw Error("With a copy of each question for each swipe, the chat is larger than {} MiB.",
                  kMaxBytes >> 20);
    const AnswerId id = static_cast<AnswerId>(answers.size()) + 1;
    answers[id] = {.id = id,
                   .parent = parent_,
                   .question = {.text = std::move(question)},
                   .model = {.name = model.empty() ? "Another model" : model, .precision = "imported"},
                   .ending = Ending{.stop = Stop::kImported, .text = text},
                   .origin = std::move(origin),
                   .setup = no_setup_};
    return id;
  }

  static constexpr std::size_t kMaxBytes = std::size_t{256} << 20;

  Report& report_;
  ForeignChat chat_;
  std::shared_ptr<const Setup> no_setup_ = std::make_shared<Setup>();
  std::vector<ImportedMessage> before_;
  std::optional<AnswerId> parent_;
  std::size_t bytes_ = 0;
  int shown_ = 0;
  int hidden_ = 0;
  int swipes_ = 0;
};

// A message, with whatever an import kept of it in place of the usual values.
Json message_line(const std::string& name, bool is_user, const std::string& text,
                  const ImportedMessage& kept = {}) {
  return {{"name", kept.name.value_or(name)},
          {"is_user", kept.is_user.value_or(is_user)},
          {"is_system", kept.is_system.value_or(false)},
          {"send_date", kept.send_date.is_null() ? Json(now_ms()) : kept.send_date},
          {"mes", kept.text.value_or(text)}};
}

const ImportedOrigin& import_of(const Answer& answer) {
  static const ImportedOrigin none;
  return answer.is_imported() ? std::get<ImportedOrigin>(answer.origin) : none;
}

}  // namespace

bool is_chat_file(std::string_view text) {
  text = trim(text);
  try {
    const Json first = parse_foreign_json(text.substr(0, text.find_first_of("\r\n")), "");
    return is_header(first) || first.contains("mes");
  } catch (const Error&) {
    return false;
  }
}

ForeignChat read_chat_file(std::string_view text, Report& report) {
  require_utf8(text, "The chat");
  ChatReader reader(report);
  int number = 1;
  static const Regex line_end(R"(\r\n?|\n)");
  line_end.split(text, [&](std::string_view line, bool is_end) {
    try {
      if (!trim(line).empty()) reader.read(parse_foreign_json(line, "It"));
    } catch (const Error& refusal) {
      throw Error("Line {}: {}", number, refusal.what());
    }
    if (is_end) ++number;
  });
  return std::move(reader).finish();
}

ForeignChat read_chat_lines(const Json& lines, Report& report) {
  ChatReader reader(report);
  for (const Json& line : lines) line.is_null() ? reader.end_branch() : reader.read(line);
  return std::move(reader).finish();
}

std::string write_chat_file(const Conversation& conversation, std::optional<AnswerId> last,
                            const ChatNames& names) {
  std::string file;
  const auto write = [&](const Json& line) { file.append(dump(line)).append("\n"); };
  write({{"user_name", names.user},
         {"character_name", names.character},
         {"create_date", now_ms()},
         {"chat_metadata", Json::object()}});
  if (!names.greeting.empty()) write(message_line(names.character, false, names.greeting));

  std::map<std::optional<AnswerId>, std::vector<const Answer*>> children;
  for (const auto& [id, answer] : conversation.answers) {
    if (!import_of(answer).unanswered && (!answer.aside || id == last))
      children[answer.parent].push_back(&answer);
  }
  for (const Answer* answer : conversation.path_to(last)) {
    const std::string& question = answer->question.text;
    std::vector<const Answer*> swipes = children[answer->parent];
    std::erase_if(swipes, [&](const Answer* other) { return other->question.text != question; });
    std::ranges::stable_sort(swipes, {},
                             [](const Answer* swipe) { return import_of(*swipe).swipe.value_or(INT32_MAX); });

    const Answer& first = *(answer->is_imported() || swipes.empty() ? answer : swipes[0]);
    for (const ImportedMessage& kept : import_of(first).before)
      write(message_line(names.user, true, question, kept));
    if (!first.is_imported() && !question.empty()) write(message_line(names.user, true, question));
    const ImportedOrigin& own = import_of(*answer);
    if (own.unanswered) continue;

    Json line =
        message_line(names.character, false, answer->said(), {.name = own.name, .send_date = own.send_date});
    line["swipe_id"] = std::ranges::find(swipes, answer) - swipes.begin();
    for (const Answer* swipe : swipes) line["swipes"].push_back(swipe->said());
    const std::string edits = answer->model.edits.summary();
    line["extra"] = {{"model", answer->model.name + (edits.empty() ? "" : ", edited: " + edits)}};
    write(line);
  }
  return file;
}

}  // namespace seeit
