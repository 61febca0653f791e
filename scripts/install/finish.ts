// The last step of installing. Its arguments are the folder that the program is installed in, and the conda
// environment whose libraries go with it, if any.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { bundleLibraries } from "./libraries.ts";
import { licenceNotices } from "./licences.ts";

const [prefix = "", environment = ""] = process.argv.slice(2);
const libraries = environment ? bundleLibraries(prefix, environment) : [];
writeFileSync(join(prefix, "share/doc/seeit/THIRD-PARTY-LICENSES.txt"), licenceNotices(environment, libraries));
