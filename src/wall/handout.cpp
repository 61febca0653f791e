#include "wall/handout.h"

#include "conversation/answer_json.h"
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
<script id="handout" type="application/json">{{"title":{},"table":{},"answers":[{}]}}</script>
<script>{}</script>
</html>
)";

// With no "<" left, no text can end the script that it stands in.
std::string inert(const Json& json) {
  std::string text;
  for (const char byte : dump(json)) byte == '<' ? text += "\\u003c" : text += byte;
  return text;
}

}  // namespace

std::string write_handout(const Conversation& conversation, const WholeAnswer& whole,
                          const HandoutPlan& plan) {
  std::vector<const Answer*> path = conversation.path_to(plan.last ? plan.last : conversation.newest());
  if (path.empty()) throw Error("This conversation has no answers yet.");
  if (plan.alone) path.erase(path.begin(), path.end() - 1);
  std::string answers;
  for (const Answer* outline : path) {
    Answer answer = whole(*outline);
    answer.ending = answer.ending_so_far(Stop::kCut);
    answer.dials.cfg_negative_prompt.clear();
    Json json = to_json(answer);
    for (const char* name : {"system", "book", "prompt_ids", "note_trip", "origin"}) json.erase(name);
    answers += (answers.empty() ? "" : ",") + inert(json);
  }
  return fmt::format(kPage, embedded_file("handout.css").value_or(""), inert(conversation.title),
                     inert(describe_dials()), answers, embedded_file("handout.js").value_or(""));
}

}  // namespace seeit
