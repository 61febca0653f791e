#include "room/report_page.h"

#include <boost/algorithm/string/replace.hpp>

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr const char* kReportStyle = R"(
.report { max-width: 54rem; margin: auto; padding: 1rem; background: #fff; color: #16191f; font: 1rem/1.4 system-ui, sans-serif; }
.report :is(h1, h2, p, pre) { margin: 0.4em 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.report section { margin-top: 1.2rem; border-top: 1px solid #cfcabd; break-inside: avoid; }
.report img { max-width: 100%; max-height: 16cm; border: 1px solid #cfcabd; }
.report :is(h3, .caption, details, footer) { margin: 0.6em 0 0; color: #555b66; font-size: 0.85rem; }
.report :is(.prediction, .words) { padding-inline-start: 0.7em; border-inline-start: 3px solid #1f62cc; }
@media print { .report details { display: none; } }
)";

constexpr const char* kReportPage = R"(<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="seeit-report 1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>{style}</style>
<article class="report">
<h1 dir="auto">{title}</h1>
{author}{findings}<footer>{made_with}</footer>
</article>
</html>
)";

std::string escaped(std::string text) {
  for (const auto& [sign, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    boost::replace_all(text, sign, entity);
  return text;
}

// Gives nothing for an empty text.
std::string element(std::string_view tag, std::string_view name, const std::string& text) {
  return text.empty() ? ""
                      : fmt::format("<{0} class=\"{1}\" dir=\"auto\">{2}</{0}>\n", tag, name, escaped(text));
}

// The figures go with the rerun, since they mean nothing without it.
std::string rerun_of(const SavedFinding& finding, const ReportWords& words) {
  if (!finding.rerun || finding.without_book) return "";
  Json rerun = to_json(*finding.rerun);
  rerun["figures"] = finding.figures;
  return fmt::format("<details><summary>{}</summary>\n{}</details>\n", escaped(words.rerun),
                     element("pre", "rerun", dump(rerun)));
}

std::string section_of(const SavedFinding& finding, const ReportWords& words) {
  const Exercise exercise = finding.exercise.value_or(Exercise());
  std::string html =
      finding.exercise ? fmt::format("<section data-step=\"{}\">\n", exercise.step) : "<section>\n";
  html += element("h2", "title", finding.title) + element("p", "subject", finding.subject);
  if (!exercise.predict.empty()) {
    html += element("h3", "label", words.prediction) + element("p", "predict", exercise.predict);
    html += element("p", "prediction", exercise.prediction);
  }
  html += element("p", "sentence", finding.sentence);
  if (!finding.picture.empty())
    html += fmt::format("<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n", escaped(finding.title),
                        to_base64(finding.picture));
  html += element("p", "caption", finding.caption);
  if (!exercise.explain.empty() || !finding.words.empty()) html += element("h3", "label", words.own_words);
  html += element("p", "explain", exercise.explain) + element("p", "words", finding.words);
  return html + rerun_of(finding, words) + "</section>\n";
}

}  // namespace

std::string write_report(const SavedReport& report, const std::string& author, const ReportWords& words) {
  if (report.findings.empty())
    throw Error("This conversation has no findings. Press Save a finding in any view.");
  std::string findings;
  for (const SavedFinding& finding : report.findings) findings += section_of(finding, words);
  return fmt::format(kReportPage, fmt::arg("language", escaped(words.language)),
                     fmt::arg("title", escaped(report.title)), fmt::arg("style", kReportStyle),
                     fmt::arg("author", element("p", "author", author)), fmt::arg("findings", findings),
                     fmt::arg("made_with", escaped(words.made_with)));
}

}  // namespace seeit
