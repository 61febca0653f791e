#include "room/handout.h"

#include "room/public_json.h"
#include "sampling/dials_json.h"
#include "support/embedded.h"

namespace seeit {
namespace {

constexpr const char* kPage = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; font-src data:">
<title>See It Think</title>
<style>{}</style>
<div id="root"></div>
<script id="handout" type="application/json">{{"title":{},"character":{},"greeting":{},"end":{},"table":{},"answers":[{}]}}</script>
<script>{}</script>
</html>
)";

// With no "<" left, no text can end the script that it stands in.
std::string inert(const Json& json) {
  std::string text;
  for (const char byte : dump(json)) byte == '<' ? text += "\\u003c" : text += byte;
  return text;
}

// A title starts as the first line of the first question, which for a raw prompt is private.
std::string public_title(const Conversation& conversation, const WholeAnswer& whole) {
  const Answer first = whole(conversation.answers.begin()->second);
  const std::string start = conversation.title.substr(0, conversation.title.rfind("…"));
  const bool is_private = first.question.text.find(start) != std::string::npos &&
                          public_words(first).question.find(start) == std::string::npos;
  return is_private ? "A conversation" : conversation.title;
}

std::string character_in(const Answer& answer, const NameOfFile& name_of_file) {
  if (const auto* imported = std::get_if<ImportedOrigin>(&answer.origin)) return imported->name.value_or("");
  const std::optional<Play>& play = answer.setup->play;
  return play && play->character ? name_of_file(*play->character).value_or("") : "";
}

}  // namespace

std::string write_handout(const Conversation& conversation, const WholeAnswer& whole, const HandoutPlan& plan,
                          const NameOfFile& name_of_file) {
  std::vector<const Answer*> path = conversation.path_to(conversation.end_of_export(plan.last));
  if (plan.alone) path.erase(path.begin(), path.end() - 1);
  const AnswerId end = path.back()->id;
  for (const AnswerId id : plan.also) {
    if (std::ranges::count(path, id, &Answer::id) == 0) path.push_back(&conversation.at(id));
  }
  std::string answers;
  for (const Answer* outline : path) {
    Answer answer = whole(*outline);
    answer.ending = answer.ending_so_far(Stop::kCut);
    answers += (answers.empty() ? "" : ",") + inert(answer_for_handout(answer));
  }
  const Answer first = whole(*path.front());
  return fmt::format(kPage, embedded_file("handout.css").value_or(""),
                     inert(public_title(conversation, whole)), inert(character_in(first, name_of_file)),
                     inert(plan.alone ? "" : greeting_in(first)), end, inert(describe_dials()), answers,
                     embedded_file("handout.js").value_or(""));
}

}  // namespace seeit
