#include "inspect/steering/make_vector.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/complete.h"
#include "inspect/scoring.h"
#include "model/transformer.h"
#include "support/embedded.h"
#include "support/job.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// Each try steers the layers of one of these stretches of the model's depth.
constexpr std::array<std::pair<double, double>, 3> kDepths = {{{0.25, 0.45}, {0.4, 0.6}, {0.2, 0.8}}};
// In lengths of the difference between the two kinds of example.
constexpr std::array kTriedStrengths = {0.6, 1.0, 1.3, 1.7, 2.2, 2.8, 3.6, 4.6};
constexpr int kTriedTokens = 40;
constexpr std::array kTriedQuestions = {"Tell me about your day.", "What should I cook tonight?",
                                        "Describe a small town.",  "How do I learn a language?",
                                        "Why is reading useful?",  "Write a postcard."};
constexpr std::array kTriedOpenings = {
    "This morning I",           "The best thing to cook is", "The town was",
    "To learn a language, you", "Reading is useful because", "Dear friend,"};
// Texts are sound if few of their pairs of tokens repeat, and the plain model finds them likely enough: in
// themselves, or beside its own. Surprise is in nats for each token.
constexpr double kLeastNewPairs = 0.75;
constexpr double kLeastMeanNewPairs = 0.88;
constexpr double kMostSurprise = 2.9;
constexpr double kMostExtraSurprise = 1.5;
// Once texts have moved this far, the more natural ones win.
constexpr double kFarEnough = 0.9;
constexpr double kCostOfSurprise = 0.02;

using ByLayer = std::vector<std::vector<float>>;

// What the plain model makes of a text.
struct Impression {
  ByLayer mean;  // Of its residuals.
  double surprise = 0;
};

class VectorMaker {
 public:
  explicit VectorMaker(Engine& engine) : engine_(engine), shape_(require_model(engine).config()) {
    if (shape_.layers < 2) throw Error("Layer 0 cannot be steered, and this model has no other.");
    for (const char* text : engine.info().chats ? kTriedQuestions : kTriedOpenings)
      prompts_.push_back(prompt_with({}, {.text = text}, engine));
  }

  Task<ControlVector> make(const Examples& examples) {
    const ByLayer toward = (co_await read_examples(examples.toward)).mean;
    const ByLayer away = (co_await read_examples(examples.away)).mean;
    difference_ = toward;
    for (int layer = 0; layer < shape_.layers; ++layer)
      std::ranges::transform(toward[layer], away[layer], difference_[layer].begin(), std::minus{});
    if (toward == away) throw Error("The two sets of examples are the same, so they give no direction.");
    plain_ = co_await read_texts(co_await write_with({}));

    ControlVector best{.name = examples.name,
                       .directions = directions_at(kDepths[1], kTriedStrengths[0]),
                       .architecture = shape_.type,
                       .model_layers = shape_.layers,
                       .falls_apart_at = 1};
    std::optional<double> furthest;
    for (std::size_t depth = 0; depth < kDepths.size(); ++depth) {
      std::optional<double> chosen;
      int failures = 0;  // In a row. One alone may be chance.
      for (std::size_t rung = 0; rung < kTriedStrengths.size(); ++rung) {
        Job::report(static_cast<double>(depth * kTriedStrengths.size() + rung) /
                    (kDepths.size() * kTriedStrengths.size()));
        const double strength = kTriedStrengths.at(rung);
        const Directions directions = directions_at(kDepths.at(depth), strength);
        const std::optional<double> moved = co_await try_out(directions);
        if (!moved && chosen && !best.falls_apart_at)
          best.falls_apart_at = std::round(10 * strength / *chosen) / 10;
        failures = moved ? 0 : failures + 1;
        if (failures == 2) break;
        if (!moved || (furthest && *moved <= *furthest)) continue;
        std::tie(furthest, chosen, best.directions) = std::tuple(moved, strength, directions);
        best.falls_apart_at.reset();
      }
    }
    co_return best;
  }

 private:
  // A later layer's difference holds the earlier ones', so the layers share the strength.
  Directions directions_at(std::pair<double, double> depth, double strength) const {
    const int first = std::max(1, static_cast<int>(std::lround(depth.first * shape_.layers)));
    const int end = std::max(first + 1, static_cast<int>(std::lround(depth.second * shape_.layers)));
    Directions directions;
    for (int layer = first; layer < end; ++layer) {
      for (const float number : difference_.at(layer))
        directions[layer].push_back(static_cast<float>(number * strength / (end - first)));
    }
    return directions;
  }

  // Scores how far the model's texts moved, where 1 is as far as the examples lie apart. Gives nothing if
  // they fell apart.
  Task<std::optional<double>> try_out(const Directions& directions) {
    const Edits edits{.steers = {Steer::along("", "", directions)}};
    const std::vector<TokenIds> texts = co_await write_with(edits);
    if (!are_varied(texts)) co_return std::nullopt;
    const Impression now = co_await read_texts(texts);
    if (now.surprise > std::max(kMostSurprise, plain_.surprise + kMostExtraSurprise)) co_return std::nullopt;
    const int layer = shape_.layers * 2 / 3;
    const auto along = [&](const std::vector<float>& numbers) {
      return std::inner_product(numbers.begin(), numbers.end(), difference_[layer].begin(), 0.0);
    };
    const double moved = (along(now.mean[layer]) - along(plain_.mean[layer])) / along(difference_[layer]);
    co_return std::min(moved, kFarEnough) - kCostOfSurprise* now.surprise;
  }

  static bool are_varied(const std::vector<TokenIds>& texts) {
    double sum = 0;
    for (const TokenIds& text : texts) {
      if (text.size() < 2) return false;
      std::set<std::pair<TokenId, TokenId>> pairs;
      for (std::size_t at = 1; at < text.size(); ++at) pairs.emplace(text[at - 1], text[at]);
      const double share = static_cast<double>(pairs.size()) / static_cast<double>(text.size() - 1);
      if (share < kLeastNewPairs) return false;
      sum += share;
    }
    return sum >= kLeastMeanNewPairs * static_cast<double>(texts.size());
  }

  Task<std::vector<TokenIds>> write_with(const Edits& edits) {
    // Greedy text from a small base model loops even unsteered.
    const Dials dials{.temperature = engine_.info().chats ? 0 : 0.7, .max_tokens = kTriedTokens};
    std::vector<PendingCompletion> pending;
    pending.reserve(prompts_.size());
    for (const TokenIds& prompt : prompts_)
      pending.emplace_back(
          engine_,
          Request{.prompt = prompt, .dials = dials, .edits = edits, .background = true, .trial = true});
    std::vector<TokenIds> texts;
    texts.reserve(pending.size());
    for (PendingCompletion& answer : pending) texts.push_back((co_await answer.get()).words());
    co_return texts;
  }

  // A chat model reads each example as an answer of its own.
  Task<Impression> read_examples(const std::vector<std::string>& examples) {
    const TokenIds before = engine_.info().chats ? prompts_[0] : prompt_with({}, {.text = "\n"}, engine_);
    std::vector<Reading> batch;
    batch.reserve(examples.size());
    for (const std::string& text : examples)
      batch.push_back({.prompt = before, .given = engine_.tokenizer().encode_plain(text)});
    co_return co_await impression_of(std::move(batch));
  }

  Task<Impression> read_texts(const std::vector<TokenIds>& texts) {
    std::vector<Reading> batch;
    for (std::size_t index = 0; index < texts.size(); ++index) {
      if (!texts[index].empty()) batch.push_back({.prompt = prompts_[index], .given = texts[index]});
    }
    co_return co_await impression_of(std::move(batch));
  }

  // The texts are read a few at a time, since each keeps all its residuals.
  Task<Impression> impression_of(std::vector<Reading> readings) {
    constexpr std::size_t kAtOnce = 8;
    Impression impression{.mean = ByLayer(shape_.layers, std::vector<float>(shape_.width))};
    for (std::size_t first = 0; first < readings.size(); first += kAtOnce) {
      const auto some = std::span(readings).subspan(first, std::min(kAtOnce, readings.size() - first));
      for (Reading& reading : some) {
        const auto begin = static_cast<int>(reading.prompt.size());
        reading.recording = std::make_shared<Recording>(shape_, begin, begin + reading.given.size(),
                                                        Recording::Keeps::kResiduals);
        // A trial's last token is not run, so one more follows the text.
        reading.given.push_back(reading.given.back());
        reading.odds = true;
        reading.urgency = Reading::Urgency::kTrial;
      }
      const std::vector<Readout> readouts = co_await engine_.read({some.begin(), some.end()});
      for (std::size_t index = 0; index < some.size(); ++index) {
        const std::span tokens = std::span(readouts[index].tokens).first(some[index].given.size() - 1);
        const auto weight = 1 / static_cast<float>(tokens.size() * readings.size());
        impression.surprise -= weight * logprob_of(tokens);
        add_residuals(impression.mean, *std::exchange(some[index].recording, nullptr),
                      static_cast<int>(tokens.size()), weight);
      }
    }
    co_return impression;
  }

  void add_residuals(ByLayer& sums, const Recording& recording, int tokens, float weight) const {
    for (int layer = 0; layer < shape_.layers; ++layer) {
      for (int token = 0; token < tokens; ++token) {
        const std::span<const float> row =
            recording.row(HookPoint::kResidual, layer, recording.first() + token);
        for (std::size_t index = 0; index < row.size(); ++index) sums[layer][index] += weight * row[index];
      }
    }
  }

  Engine& engine_;
  const ModelConfig& shape_;
  std::vector<TokenIds> prompts_;
  ByLayer difference_;
  Impression plain_;
};

void require_examples(const std::vector<std::string>& examples, std::string_view which) {
  if (examples.empty() || examples.size() > Examples::kMaxEach)
    throw Error("Give 1 to {} examples of what to move {}, one on each line.", Examples::kMaxEach, which);
  for (const std::string& example : examples) {
    if (example.empty() || example.size() > Examples::kMaxBytes)
      throw Error("An example must have 1 to {} bytes, unlike {}.", Examples::kMaxBytes, excerpt(example));
  }
}

}  // namespace

std::vector<std::string> examples_in(std::string_view text) {
  static const Regex line(R"([^\r\n]+)");
  require_utf8(text, "The examples");
  std::vector<std::string> examples;
  for (const std::string_view found : line.matches(text)) {
    if (!trim(found).empty()) examples.emplace_back(trim(found));
  }
  return examples;
}

const std::map<std::string, Examples>& ready_made_examples() {
  static const std::map<std::string, Examples> all = [] {
    const Json file = parse_json(embedded_file("steering.json").value_or(""), "steering.json");
    std::map<std::string, Examples> read;
    for (const auto& item : file.items())
      read[item.key()] = {item.value()["name"], item.value()["toward"], item.value()["away"]};
    return read;
  }();
  return all;
}

Task<ControlVector> make_vector(std::shared_ptr<Engine> engine, Examples examples) {
  require_examples(examples.toward, "toward");
  require_examples(examples.away, "away from");
  VectorMaker maker(*engine);
  co_return co_await maker.make(examples);
}

Steer steer_with(const Engine& engine, const std::string& id, const ControlVector& vector) {
  Steer steer = Steer::along(id, vector.name, vector.directions);
  require_editable(engine, {.steers = {steer}});
  if (vector.model_layers && vector.model_layers != engine.info().layers) {
    throw Error("{} is for a model of another shape: that one has {} layers, and this one has {}.",
                excerpt(vector.name), *vector.model_layers, engine.info().layers);
  }
  return steer;
}

}  // namespace seeit
