// Cards in each wrapper, lorebooks and presets.
#include "book/imports/imported.h"
#include "fuzz/target.h"

void seeit::fuzz::read(std::string_view input) {
  const Imported imported = read_import(input, "file");
  if (imported.source.is_null()) return;
  // What the library keeps of a file must open again.
  try {
    read_source(parse_json(dump(imported.source), "The kept file"), imported.name);
  } catch (const Error& refusal) {
    throw std::logic_error(refusal.what());
  }
}
