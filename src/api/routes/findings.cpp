// The findings that the user keeps, and the report that they make.
#include "api/route.h"
#include "room/report_page.h"
#include "text/unicode.h"

namespace seeit {
namespace {

FindingStore findings_of(const Call& call) {
  return FindingStore(call.app.conversations.database());
}

// A lesson goes through many conversations, so its findings get one of their own.
std::optional<ConversationId> report_in_hand(const App& app) {
  const std::optional<LessonInPlay> lesson = app.setups.bookmark().lesson;
  return lesson ? lesson->report : app.session.id();
}

ConversationId start_report(App& app, const std::string& title) {
  const bool in_lesson = app.setups.bookmark().lesson.has_value();
  if (!in_lesson && app.session.newest())
    throw Error(Error::Kind::kConflict, "This conversation is not saved yet, so it cannot keep a finding.");
  const std::string fitted(whole_characters(title, Conversation::kMaxTitleBytes));
  require_title(fitted);
  const ConversationId id = app.conversations.add({.title = fitted});
  if (in_lesson) return app.setups.keep_lesson_report(id);
  app.setups.open(id);
  return id;
}

Json report_json(const Call& call, std::optional<ConversationId> id) {
  const SavedReport report = id ? findings_of(call).report(*id) : SavedReport();
  Json findings = Json::array();
  for (const SavedFinding& finding : report.findings) findings.push_back(to_json(finding));
  return {{"conversation", or_null(id)}, {"title", report.title}, {"findings", std::move(findings)}};
}

ApiReply list_findings(const Call& call) {
  return reply(report_json(call, call.ids.empty() ? report_in_hand(call.app) : call.id()));
}

ApiReply add_finding(const Call& call) {
  SavedFinding finding = read_finding(member(call.body, "finding"));
  call.app.session.save();
  std::optional<ConversationId> id = report_in_hand(call.app);
  if (!id) id = start_report(call.app, field(call.body, "title", finding.title));
  return reply({{"conversation", *id}, {"id", findings_of(call).add(*id, std::move(finding))}}, 201);
}

void change_finding(const Call& call) {
  const auto place = field_between(call.body, "place", 0, SavedFinding::kMostInAReport);
  const SavedFinding wanted = read_finding({{"words", member(call.body, "words")}});
  findings_of(call).change(call.id(), [&](SavedFinding& finding) {
    if (!member(call.body, "words").is_null()) finding.words = wanted.words;
    finding.without_book = field(call.body, "without_book", finding.without_book);
  });
  if (place) findings_of(call).move(call.id(), *place);
}

void remove_finding(const Call& call) {
  findings_of(call).remove(call.id());
}

ApiReply report_page(const Call& call) {
  ReportWords words;
  for (const auto& [name, text] : {std::pair("language", &words.language),
                                   {"prediction", &words.prediction},
                                   {"own_words", &words.own_words},
                                   {"rerun", &words.rerun},
                                   {"made_with", &words.made_with}})
    *text = field(call.body, name, *text);
  SavedReport report = findings_of(call).report(call.id());
  report.title = field(call.body, "title", report.title);
  return FileReply{"text/html; charset=utf-8",
                   write_report(report, field<std::string>(call.body, "author", ""), words), "report.html"};
}

}  // namespace

std::vector<Route> finding_routes() {
  using enum Route::Kind;
  return {
      {"GET", "/api/findings", list_findings, kSlow},
      {"POST", "/api/findings", add_finding, kSlow},
      {"POST", "/api/findings/{id}", done<change_finding>},
      {"POST", "/api/findings/{id}/delete", done<remove_finding>},
      {"GET", "/api/conversations/{id}/findings", list_findings, kSlow},
      {"POST", "/api/conversations/{id}/report", report_page, kSlow},
  };
}

}  // namespace seeit
