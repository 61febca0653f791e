#include "api/json/why_json.h"

#include <cmath>

namespace seeit {
namespace {

constexpr std::array kGrains = {"part", "sentence", "word"};
constexpr std::array kVerdicts = {"needs", "any_of", "weights", "spread"};

std::string id_of(const TextPlace& place) {
  return fmt::format("{}-{}-{}-{}", name_in(kGrains, place.grain), place.part, place.begin, place.end);
}

Json guesses_json(const std::vector<Guess>& guesses) {
  Json list = Json::array();
  for (const Guess& guess : guesses)
    list.push_back({{"id", guess.id}, {"text", guess.label}, {"p", guess.p}});
  return list;
}

Json both_ways(const std::string& text, double p, double p_other, const std::vector<Guess>& top,
               const std::vector<Guess>& top_other) {
  return {{"text", text},
          {"p", p},
          {"p_other", p_other},
          {"favourite_changes", !top.empty() && !top_other.empty() && top[0].label != top_other[0].label},
          {"top", guesses_json(top)},
          {"top_other", guesses_json(top_other)}};
}

Json verdict_json(const std::optional<WhyVerdict>& verdict) {
  if (!verdict) return nullptr;
  Json ids = Json::array();
  for (const TextPlace& place : verdict->sentences) ids.push_back(id_of(place));
  return {{"kind", name_in(kVerdicts, verdict->kind)}, {"pieces", std::move(ids)}};
}

// Cuts each part's text into its finest pieces, and the spaces between them.
Json parts_json(const Why& why) {
  Json parts = Json::array();
  auto piece = why.pieces().begin();
  for (const EditableBook::Part& part : why.book().parts()) {
    Json json = {{"label", part.label}, {"role", part.role}, {"piece", nullptr}, {"runs", Json::array()}};
    std::size_t done = 0;
    std::string sentence;
    for (; piece != why.pieces().end() && piece->first.part == parts.size(); ++piece) {
      const TextPlace& place = piece->first;
      const auto next = std::next(piece);
      if (place.grain == Grain::kPart) json["piece"] = id_of(place);
      if (place.grain == Grain::kSentence) sentence = id_of(place);
      if (next != why.pieces().end() && next->first.part == place.part && next->first.begin < place.end)
        continue;
      json["runs"].push_back({{"gap", part.text.substr(done, place.begin - done)},
                              {"piece", id_of(place)},
                              {"sentence", sentence}});
      done = place.end;
    }
    parts.push_back(std::move(json));
  }
  return parts;
}

}  // namespace

void add_standing(Json& json, std::string_view ending, const std::optional<Standing>& standing,
                  const Subject& subject) {
  json[fmt::format("logprob{}", ending)] = standing ? Json(standing->logprob) : Json();
  if (!subject.rival.empty()) json[fmt::format("lead{}", ending)] = standing ? Json(standing->lead) : Json();
}

Json subject_json(const Subject& subject, const Standing& standing, const Vocabulary& tokenizer) {
  Json json = {{"answer", text_of(subject.selection, tokenizer)}};
  if (!subject.rival.empty()) json["rival"] = text_of(subject.rival, tokenizer);
  add_standing(json, "", standing, subject);
  return json;
}

Json to_json(const ScoredText& scored) {
  Json tokens = Json::array();
  if (scored.first)
    tokens.push_back({{"id", scored.first->id},
                      {"text", scored.first->label},
                      {"p", nullptr},
                      {"logprob", nullptr},
                      {"rank", nullptr},
                      {"top", Json::array()}});
  for (const Token& token : scored.tokens)
    tokens.push_back({{"id", token.id},
                      {"text", token.label},
                      {"p", token.p},
                      {"logprob", logprob_of({&token, 1})},
                      {"rank", token.rank},
                      {"top", guesses_json(token.top)}});
  Json json = {{"logprob", logprob_of(scored.tokens)}, {"tokens", std::move(tokens)}};
  if (scored.lead) json["lead"] = *scored.lead;
  return json;
}

Json to_json(const std::vector<DiffRow>& rows, const std::string& answer) {
  Json tokens = Json::array();
  double logprob = 0;
  double logprob_other = 0;
  double divergence = 0;
  for (const DiffRow& row : rows) {
    Json json =
        both_ways(row.text, std::exp(row.logprob), std::exp(row.logprob_other), row.top, row.top_other);
    json["kl"] = or_null(row.kl);
    tokens.push_back(std::move(json));
    logprob += row.logprob;
    logprob_other += row.logprob_other;
    divergence += row.kl.value_or(kUnknown);
  }
  return {{"answer", answer},
          {"logprob", logprob},
          {"logprob_other", logprob_other},
          {"mean_kl", divergence / static_cast<double>(rows.size())},
          {"tokens", std::move(tokens)}};
}

Json to_json(const Why& why, const Vocabulary& tokenizer) {
  const Subject& subject = why.book().subject();
  Json pieces = Json::array();
  for (const auto& [place, influence] : why.pieces()) {
    pieces.push_back({{"id", id_of(place)},
                      {"part", why.book().parts()[place.part].kind},
                      {"grain", name_in(kGrains, place.grain)},
                      {"text", why.text_at(place)},
                      {"suffices", why.suffices(place)},
                      {"frame", why.is_frame(place)}});
    add_standing(pieces.back(), "_without", influence.without, subject);
    add_standing(pieces.back(), "_alone", influence.alone, subject);
  }
  Json json = subject_json(subject, why.whole(), tokenizer);
  add_standing(json, "_bare", why.bare(), subject);
  json.update({{"pieces", std::move(pieces)}, {"verdict", verdict_json(why.verdict())}});
  return json;
}

Json painted_json(const Why& why, const Vocabulary& tokenizer) {
  Json json = to_json(why, tokenizer);
  json.update({{"parts", parts_json(why)},
               {"done", why.is_done()},
               {"requests", why.measurements_left()},
               {"progress", why.progress()},
               {"ms_left", why.ms_left()}});
  return json;
}

Json both_ways(const Token& one, const Token& other) {
  return both_ways(one.label, one.p, other.p, one.top, other.top);
}

Json to_json(const AfterEdits& edited) {
  return {{"logprob", edited.logprob},
          {"first", both_ways(edited.first, edited.first_edited)},
          {"text", edited.text}};
}

TextPlace place_named(const Why& why, std::string_view id) {
  for (const auto& [place, influence] : why.pieces()) {
    if (id_of(place) == id) return place;
  }
  throw Error("This book has no piece {}.", excerpt(id));
}

}  // namespace seeit
