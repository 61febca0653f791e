#include <fmt/ranges.h>

#include <cstdio>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/edited_engine.h"
#include "inspect/steering/make_vector.h"
#include "support/draft.h"
#include "support/files.h"
#include "support/job.h"
#include "text/regex.h"

namespace seeit::cli {

std::shared_ptr<Engine> with_edits(const std::shared_ptr<Engine>& engine, const EditOptions& options) {
  static const Regex range("^[0-9]{1,6}(?:-[0-9]{1,6})?$");
  Edits edits;
  for (const std::string& name : options.off) edits.off.insert(ModelPart::named(name));
  if (options.steer_file.empty()) return seeit::with_edits(engine, edits);
  ControlVector vector = read_control_vector(options.steer_file);
  vector.name = fs::path(options.steer_file).stem();
  Steer steer = steer_with(*engine, vector.name, vector);
  steer.strength = options.strength;
  if (const std::string& layers = options.layers; !layers.empty()) {
    if (range.matches(layers).empty())
      throw Error("Write --steer-layers as 10-20, not as {}.", excerpt(layers));
    steer = steer.between(std::stoi(layers), std::stoi(layers.substr(layers.find('-') + 1)));
  }
  edits.steers = {steer};
  return seeit::with_edits(engine, edits);
}

void steer(const SteerOptions& options) {
  try {
    if (fs::exists(options.out)) read_control_vector(options.out);
  } catch (const Error&) {
    throw Error("{} is there already, and is no control vector. Give --out another name.", options.out);
  }
  const Examples examples{fs::path(options.out).stem(), examples_in(read_text_file(options.toward)),
                          examples_in(read_text_file(options.away))};
  const Progress progress = terminal_progress();
  const std::shared_ptr<Engine> engine = load_builtin(options.model, progress);
  progress.notice("Reading the examples, and trying layers and strengths.");
  const ControlVector vector = wait_for([&] { return make_vector(engine, examples); });
  write_file(options.out, {control_vector_file(vector)});
  const auto keys = std::views::keys(vector.directions);
  const std::vector<int> layers(keys.begin(), keys.end());
  if (options.json) {
    return fmt::print("{}\n", dump({{"layers", layers},
                                    {"examples", examples.toward.size() + examples.away.size()},
                                    {"falls_apart_at", or_null(vector.falls_apart_at)}}));
  }
  fmt::print("{} steers layers {} to {}. Use it with --steer. A strength of 1 is suggested{}.\n", options.out,
             layers.front(), layers.back(),
             vector.falls_apart_at
                 ? fmt::format(", and the text began to fall apart at {}", *vector.falls_apart_at)
                 : "");
}

}  // namespace seeit::cli
