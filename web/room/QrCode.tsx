import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { encode } from "uqr";

/** The code is black on white in either theme, since not every camera reads the reverse. */
export function QrCode({ link }: { link: string }): ReactNode {
  const { data, size } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg className="qr" role="img" aria-label={t`The room's link as a QR code`} viewBox={`0 0 ${size} ${size}`}>
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#000" shapeRendering="crispEdges" />
    </svg>
  );
}
