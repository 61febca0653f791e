#pragma once

namespace seeit {

// From now on, a mapped file that is cut short ends the program with a message that names it.
void explain_bus_errors();

}  // namespace seeit
