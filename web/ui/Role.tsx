import type { ReactNode } from "react";

/** Each colour has a shape too, for readers who cannot tell the colours apart. */
export const SHAPES = { public: "■", secret: "◆", noise: "▲", message: "●", wrong: "✕" } as const;
export type Tone = keyof typeof SHAPES;

export function Role({ of, children }: { of: Tone; children: ReactNode }) {
  return (
    <span className={of} style={{ whiteSpace: "nowrap" }}>
      <span className="shape" aria-hidden="true">
        {SHAPES[of]}
      </span>
      {children}
    </span>
  );
}
