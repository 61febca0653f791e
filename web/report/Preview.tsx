import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useRef } from "react";

/** The report's own file, with every fold open. A frame would do, but the page's policy forbids a frame's styles. */
export function Preview({ html }: { html: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (!root) return;
    const [, head = "", style = "", body = ""] = /^(.*?)<style>(.*?)<\/style>(.*)$/s.exec(html) ?? [];
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    root.adoptedStyleSheets = [sheet];
    root.replaceChildren(...new DOMParser().parseFromString(head + body, "text/html").body.children);
    for (const fold of root.querySelectorAll("details")) fold.open = true;
  }, [html]);
  return <div ref={host} className="report-preview" role="document" aria-label={t`All that the file holds`} />;
}
