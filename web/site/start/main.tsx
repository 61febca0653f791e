// The site's first script. The rest of the page holds words, so it is loaded once the language is known.
import "@fontsource-variable/atkinson-hyperlegible-next";
import "../../shared/theme.css";
import "../../shared/controls.css";
import "../../shared/page.css";
import "../site.css";

import { startLanguage } from "../../language/language";
import { render } from "../../language/render";
import { restoreTheme } from "../../shared/theme";

restoreTheme();
void startLanguage()
  .then(() => import("./start"))
  .then(({ start }) => start())
  .then(render);
