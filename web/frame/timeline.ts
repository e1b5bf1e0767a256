// The cursor that a page shares with its frame, and the range that it moves in.

/** The one moment that the picture, the algorithm and the waveform all show. */
export interface Cursor {
  position: number;
  last: number;
  moveTo(position: number): void;
  /** Where some steps lead, if a step is not one unit. */
  after?(steps: number): number;
}

/** How the cursor's range is drawn and played. */
export interface Timeline {
  /** What a position is, such as "cycle". */
  unit: string;
  /** The cursor's position in words, where the unit alone does not do. */
  label?: string;
  sections: readonly { start: number; label: string }[];
  stepsPerSecond: number;
}
