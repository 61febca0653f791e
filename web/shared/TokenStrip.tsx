import "./tokens.css";

import { t } from "@lingui/core/macro";
import { type HTMLAttributes, type ReactNode, useEffect, useRef } from "react";

import { showControls } from "./format";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props<Token> {
  label: string;
  tokens: Token[];
  paint: (token: Token) => HTMLAttributes<HTMLElement>;
  opened: number;
  onOpen: (at: number) => void;
}

/** A text as painted tokens, of which one is open. A click or an arrow key opens another. */
export function TokenStrip<Token extends { text: string }>(props: Props<Token>): ReactNode {
  const { label, tokens, paint, opened, onOpen } = props;
  const strip = useRef<HTMLParagraphElement>(null);
  useEffect(() => void strip.current?.children[opened]?.scrollIntoView({ block: "nearest" }), [opened]);
  return (
    <p
      ref={strip}
      className="token-strip scrolls"
      role="group"
      aria-label={t`${label}. The left and right arrow keys move through its tokens.`}
      tabIndex={0}
      dir="auto"
      onKeyDown={(event) => {
        const step = STEPS[event.key];
        if (step === undefined) return;
        event.preventDefault();
        event.stopPropagation();
        if (tokens[opened + step]) onOpen(opened + step);
      }}
    >
      {tokens.map((token, at) => (
        <span key={at} {...paint(token)} aria-current={at === opened} onClick={() => onOpen(at)}>
          {showControls(token.text, true)}
        </span>
      ))}
    </p>
  );
}
