import { range } from "es-toolkit";

/** The digits of π and e, and a ramp whose order the layers visibly undo. */
export const EXAMPLES = {
  toy: { f: "3 1 4 1 5 9 2 6 5 3 5 8 9 7 9 3", g: "2 7 1 8 2 8 1 8 2 8 4 5 9 0 4 5" },
  real: {
    f: range(256)
      .map((i) => 13 * i)
      .join(" "),
    g: "1 + 2x + 3x^100",
  },
};
