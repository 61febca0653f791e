import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";
import { I18nProvider } from "@lingui/react";
import { type ReactNode, StrictMode } from "react";
import { createRoot } from "react-dom/client";

/** The few words that the style sheets write. */
function giveStylesTheirWords(): void {
  const words = {
    picked: t`Picked:`,
    likelier: `${t`likelier`}: `,
    "less-likely": `${t`less likely`}: `,
    reasoning: t`Reasoning: the model's notes to itself, before it answers`,
  };
  for (const [name, text] of Object.entries(words))
    document.documentElement.style.setProperty(`--words-${name}`, JSON.stringify(text));
}

/** Draws a page in the language that has been started. */
export function render(page: ReactNode): void {
  const root = document.getElementById("root");
  if (!root) return;
  giveStylesTheirWords();
  createRoot(root).render(
    <StrictMode>
      <I18nProvider i18n={i18n}>{page}</I18nProvider>
    </StrictMode>,
  );
}
