import { type ReactNode, useState } from "react";

export function CopyLink({
  link,
  className,
  children,
}: {
  link: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  const [copied, setCopied] = useState<string>();
  return (
    <a
      className={className}
      href={link}
      onClick={(event) => {
        event.preventDefault();
        // Only a secure page may copy by itself.
        if (isSecureContext) void navigator.clipboard.writeText(link).then(() => setCopied(link));
        else prompt("Copy this link:", link);
      }}
    >
      {copied === link ? "Copied" : children}
    </a>
  );
}
