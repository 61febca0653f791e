#include "cli/flags.h"

#include "cli/dial_flags.h"
#include "sampling/dials_json.h"

namespace seeit::cli {

void add_precision_flag(CLI::App& command, const char* flag, std::optional<Precision>& precision,
                        const char* help) {
  const auto set = [&](const std::string& name) {
    precision = named_field<Precision>({{"precision", name}}, "precision", kPrecisionNames);
  };
  command.add_option_function<std::string>(flag, set, help)->check(CLI::IsMember({"int8", "int4", "full"}));
}

void add_running_flags(CLI::App& command, ModelOptions& model) {
  command.add_option("--context", model.engine.context, "In tokens. The default is the model's own")
      ->check(CLI::Range(2, 1 << 24));
  command.add_option("-t,--threads", model.engine.threads, "The default is one for each available core")
      ->check(CLI::Range(1, 1024));
}

void add_model_flags(CLI::App& command, ModelOptions& model) {
  command.add_option("-m,--model", model.name, kModelHelp);
  add_precision_flag(command, "--precision", model.engine.precision,
                     "The default is 8 bits for safetensors, and a GGUF file's own weights");
  add_running_flags(command, model);
}

void add_dial_flags(CLI::App& command, Dials& dials, const Json& given) {
  const auto values = std::make_shared<std::map<std::string_view, std::vector<std::string>>>();
  for (const DialDefinition& dial : dial_table()) {
    command.add_option(std::string(dial.flags), (*values)[dial.name], std::string(dial.does))
        ->allow_extra_args(false)
        ->type_name(names_a_file(dial) ? "FILE"
                    : is_list(dial)    ? "ITEM"
                                       : "VALUE")
        ->group(fmt::format("Dials: {}", dial.group));
  }
  command.parse_complete_callback([values, given, &dials] {
    Json json = given;
    for (const DialDefinition& dial : dial_table()) {
      if (const auto& typed = values->at(dial.name); !typed.empty())
        json[dial.name] = flag_value(dial, typed);
    }
    dials = read_dials(json);
  });
}

void add_ids_flag(CLI::App& command, const char* flag, TokenIds& ids, const char* help) {
  command.add_option_function<std::string>(
      flag, [flag, &ids](const std::string& text) { ids = parse_ids(text, flag); }, help);
}

void add_engine_flags(CLI::App& command, ModelOptions& model) {
  command.add_option("--engine", model.served,
                     "builtin, or a served engine's URL or name. --model is then its name there");
  command.add_option("--engines", model.engines_file,
                     "The engines file. The default is engines.json in the data folder");
}

void add_edit_flags(CLI::App& command, EditOptions& edits, const std::string& prefix) {
  command
      .add_option(prefix + "off", edits.off, "Switch off head:9.6, mixer:9 or mlp:5. It can be given again")
      ->allow_extra_args(false);
  CLI::Option* steer =
      command.add_option(prefix + "steer", edits.steer_file, "A control vector, as a GGUF file");
  command.add_option(prefix + "strength", edits.strength, "How hard that vector pushes")
      ->check(CLI::Range(-Steer::kMaxStrength, Steer::kMaxStrength))
      ->needs(steer)
      ->capture_default_str();
  command.add_option(prefix + "steer-layers", edits.layers, "Only these of its layers: 10-20")->needs(steer);
}

}  // namespace seeit::cli
