import type { ReactNode } from "react";
import Markdown from "react-markdown";

// A lesson file may be a stranger's, so it gets no raw HTML, and no image that would be fetched from elsewhere.
const ALLOWED = ["p", "br", "em", "strong", "code", "pre", "ul", "ol", "li", "blockquote", "a"];

/** What a step says. */
export function Words({ text, markdown }: { text: string; markdown: boolean }): ReactNode {
  return (
    <div className="say" dir="auto">
      {markdown ? (
        <Markdown
          allowedElements={ALLOWED}
          unwrapDisallowed
          components={{
            a: ({ href, children }) => (
              <a href={href} target="_blank" rel="noreferrer">
                {children}
              </a>
            ),
          }}
        >
          {text}
        </Markdown>
      ) : (
        text
      )}
    </div>
  );
}
