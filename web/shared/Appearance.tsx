import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { LANGUAGES, switchLanguage } from "../language/language";
import { Popup } from "./Popup";
import { switchTheme } from "./theme";

const ownName = (language: string): string =>
  new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;

/** The language and the theme, which each browser chooses for itself. */
export function Appearance({ className = "" }: { className?: string }): ReactNode {
  const code = i18n.locale.replace(/-.*/, "").toUpperCase();
  return (
    <Popup name={code} label={`${code}: ${t`Language and theme`}`} className={`plain theme ${className}`} menu>
      {LANGUAGES.map((language) => (
        <button
          key={language}
          className="plain"
          lang={language}
          aria-pressed={language === i18n.locale}
          onClick={() => language !== i18n.locale && switchLanguage(language)}
        >
          {ownName(language)}
        </button>
      ))}
      <button className="plain" onClick={switchTheme}>{t`Switch between light and dark`}</button>
      {i18n.locale !== "en" && (
        <p className="small translated-by">{t`A language model made this translation. Corrections are welcome: the manual's page on languages says how.`}</p>
      )}
    </Popup>
  );
}
