#include "cli/commands.h"
#include "cli/terminal.h"
#include "models/site_model.h"
#include "support/machine.h"

namespace seeit::cli {

void pack(const PackOptions& options) {
  const Json model =
      pack_for_site(options.model.empty() ? kSiteModel : options.model, options.out, terminal_progress());
  if (options.json) return fmt::print("{}\n", dump(model));
  fmt::print("{} is packed in {}, as a download of {}.\n", field<std::string>(model, "name"), options.out,
             format_bytes(download_bytes(model)));
}

}  // namespace seeit::cli
