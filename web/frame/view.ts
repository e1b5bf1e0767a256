import type { ReactNode } from "react";
import type { TableData } from "./DataTable.tsx";
import type { Cursor, Timeline } from "./timeline.ts";
import type { Hardware } from "./Waveform.tsx";

export interface View {
  cursor: Cursor;
  timeline: Timeline;
  picture: ReactNode;
  /** What the picture shows, and where its numbers come from. */
  caption: ReactNode;
  table(): TableData;
  algorithm?: ReactNode;
  lens: ReactNode;
  hardware?: Hardware;
  /** Fields that go under the picture. They stay while one is refused, so that it can be mended. */
  form?: ReactNode;
  /** Set by `steadyView`. */
  isEarlier?: boolean;
}

export interface Parts {
  view?: View;
  verdict?: ReactNode;
  status?: ReactNode;
}

export interface Shown extends Parts {
  /** In the picture's place, while an input is refused. */
  refusals?: ReactNode;
  form?: ReactNode;
}
