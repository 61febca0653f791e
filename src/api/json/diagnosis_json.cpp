#include "api/json/diagnosis_json.h"

namespace seeit {
namespace {

Json finding_json(const Finding& finding) {
  Json examples = Json::array();
  for (const Example& example : finding.examples) {
    examples.push_back({{"answer", example.answer},
                        {"position", or_null(example.position)},
                        {"lead_in", example.lead_in},
                        {"written", example.written},
                        {"text", example.guess.label},
                        {"p", example.guess.p},
                        {"p_after", example.guess.p_after}});
  }
  return {{"kind", finding.kind},
          {"stage", finding.stage.empty() ? Json() : Json(finding.stage)},
          {"count", finding.count},
          {"says", finding.says},
          {"examples", std::move(examples)}};
}

Json setting_json(const SettingReport& setting) {
  Json json = {{"tokens", setting.tokens},
               {"median_survivors", or_null(setting.median_survivors)},
               {"dials", Json::array()},
               {"findings", Json::array()}};
  for (const DialEffect& dial : setting.dials)
    json["dials"].push_back({{"name", dial.name}, {"tokens", dial.tokens}, {"moved", dial.moved}});
  for (const Finding& finding : setting.findings) json["findings"].push_back(finding_json(finding));
  return json;
}

}  // namespace

Json to_json(const Diagnosis& diagnosis) {
  Json json = {{"answers", diagnosis.answers},         {"tokens", diagnosis.tokens},
               {"scored_by", diagnosis.scored_by},     {"other_writers", diagnosis.other_writers},
               {"skipped_cfg", diagnosis.skipped_cfg}, {"phrases", Json::array()}};
  for (const SettingReport& setting : diagnosis.settings) json["settings"].push_back(setting_json(setting));
  for (const RepeatedPhrase& phrase : diagnosis.phrases)
    json["phrases"].push_back({{"text", phrase.text}, {"count", phrase.count}, {"answers", phrase.answers}});
  return json;
}

}  // namespace seeit
