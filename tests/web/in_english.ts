// Some tests import the page's modules, which need a language.
import { speak } from "../../web/language/speak.ts";

speak("en");
