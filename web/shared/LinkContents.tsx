import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

/** What a link holds, and then the way to copy it. */
export function LinkContents({ link, holds }: { link: string; holds: string[] }): ReactNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div className="link-contents">
      <b>{t`Anyone with the link can read:`}</b>
      <ul tabIndex={0} aria-label={t`What the link holds`}>
        {holds.map((line, at) => (
          <li key={at} dir="auto">
            {line}
          </li>
        ))}
      </ul>
      <a
        href={link}
        onClick={(event) => {
          event.preventDefault();
          // Only a secure page may copy by itself.
          if (isSecureContext) void navigator.clipboard.writeText(link).then(() => setCopied(link));
          else prompt(t`Copy this link:`, link);
        }}
      >
        {copied === link ? t`Copied` : t`Copy the link`}
      </a>
    </div>
  );
}
