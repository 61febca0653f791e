#include "conversation/finding.h"

#include "support/crypto.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxTextBytes = 20'000;
constexpr std::size_t kMaxPictureBytes = std::size_t{2} << 20;
constexpr std::string_view kPngStart = "\x89PNG\r\n\x1a\n";

std::string text_in(const Json& json, std::string_view name) {
  auto text = field<std::string>(json, name, "");
  if (text.size() > kMaxTextBytes)
    throw Error("A finding's \"{}\" may hold at most {} bytes.", name, kMaxTextBytes);
  return text;
}

std::string picture_in(const Json& json) {
  const std::optional<std::string> picture = from_base64(field<std::string>(json, "picture", ""));
  if (!picture || (!picture->empty() && !picture->starts_with(kPngStart)))
    throw Error("A finding's picture must be a PNG file, in base64.");
  if (picture->size() > kMaxPictureBytes)
    throw Error("A finding's picture may hold at most {} MiB.", kMaxPictureBytes >> 20);
  return *picture;
}

Exercise read_exercise(const Json& json) {
  require_fields(json, "An exercise", {"step", "predict", "prediction", "explain"});
  return {field<int>(json, "step"), text_in(json, "predict"), text_in(json, "prediction"),
          text_in(json, "explain")};
}

FindingRerun read_rerun(const Json& json) {
  require_fields(json, "A rerun",
                 {"model", "fingerprint", "precision", "link", "ids", "text", "off", "steer"});
  FindingRerun rerun{.model = text_in(json, "model"),
                     .fingerprint = text_in(json, "fingerprint"),
                     .precision = text_in(json, "precision"),
                     .link = field<std::string>(json, "link", ""),
                     .ids = field<TokenIds>(json, "ids", {}),
                     .text = field<std::string>(json, "text", ""),
                     .off = field<std::vector<std::string>>(json, "off", {})};
  if (member(json, "steer").is_null()) return rerun;
  for (const Json& steer : list_field(json, "steer"))
    rerun.steer.emplace_back(text_in(steer, "vector"), field<double>(steer, "strength"));
  return rerun;
}

}  // namespace

Json to_json(const FindingRerun& rerun) {
  Json steer = Json::array();
  for (const auto& [vector, strength] : rerun.steer)
    steer.push_back({{"vector", vector}, {"strength", strength}});
  return {{"model", rerun.model},
          {"fingerprint", rerun.fingerprint},
          {"precision", rerun.precision},
          {"link", rerun.link},
          {"ids", rerun.ids},
          {"text", rerun.text},
          {"off", rerun.off},
          {"steer", std::move(steer)}};
}

Json to_json(const SavedFinding& finding) {
  Json json = {{"id", finding.id},
               {"title", finding.title},
               {"subject", finding.subject},
               {"sentence", finding.sentence},
               {"caption", finding.caption},
               {"picture", to_base64(finding.picture)},
               {"words", finding.words},
               {"figures", finding.figures},
               {"without_book", finding.without_book}};
  if (finding.rerun) json["rerun"] = to_json(*finding.rerun);
  if (const auto& exercise = finding.exercise) {
    json["exercise"] = {{"step", exercise->step},
                        {"predict", exercise->predict},
                        {"prediction", exercise->prediction},
                        {"explain", exercise->explain}};
  }
  return json;
}

SavedFinding read_finding(const Json& json) {
  require_fields(json, "A finding",
                 {"id", "title", "subject", "sentence", "caption", "picture", "words", "figures", "exercise",
                  "rerun", "without_book"});
  SavedFinding finding{.title = text_in(json, "title"),
                       .subject = text_in(json, "subject"),
                       .sentence = text_in(json, "sentence"),
                       .caption = text_in(json, "caption"),
                       .picture = picture_in(json),
                       .words = text_in(json, "words"),
                       .figures = field<std::vector<double>>(json, "figures", {}),
                       .without_book = field(json, "without_book", false)};
  if (const Json& part = member(json, "exercise"); !part.is_null()) finding.exercise = read_exercise(part);
  if (const Json& part = member(json, "rerun"); !part.is_null()) finding.rerun = read_rerun(part);
  return finding;
}

std::vector<SavedFinding> read_findings(const Json& list) {
  if (list.size() > SavedFinding::kMostInAReport)
    throw Error("A report holds at most {} findings. Remove some first.", SavedFinding::kMostInAReport);
  std::vector<SavedFinding> findings;
  for (const Json& json : list) findings.push_back(read_finding(json));
  return findings;
}

}  // namespace seeit
