#include "text/jinja.h"

namespace seeit {

Jinja::Jinja(std::string_view source) {
  call("compile", source);
}

std::string Jinja::render(const OrderedJson& variables) const {
  return call("render", dump_ordered(variables));
}

std::string Jinja::call(const char* function, std::string_view argument) const {
  const Lock lock(mutex_);
  try {
    return sandbox_.call(function, argument);
  } catch (const Error& failure) {
    throw Error("The model's chat template failed ({}). Mend the template, or send a raw prompt.",
                failure.what());
  }
}

}  // namespace seeit
