import { expect, test } from "vitest";
import { readSdf } from "./sdf.ts";
import { clockCount } from "./timing.ts";

const DELAY = "(1:1:1) (1:1:1)";
/** A register and a ROM on a board's clock. nextpnr times the ROM's second port, which has none. */
const WITH_A_ROM = `(INTERCONNECT buffer/CLKO register/CLK ${DELAY})
(INTERCONNECT buffer/CLKO rom/CLKA ${DELAY})
(CELLTYPE "DP16KD")
(INSTANCE rom)
(SETUPHOLD (posedge ADB0) (posedge CLKB) ${DELAY})`;

test("a ROM's unused port is no second clock beside one that a pin drives", () => {
  expect(clockCount(readSdf(WITH_A_ROM))).toBe(1);
  const divided = `(INTERCONNECT register/Q rom/CLKB ${DELAY})\n${WITH_A_ROM}`;
  expect(clockCount(readSdf(divided))).toBe(2);
});

test("a module with no pins has a clock that nothing drives, and one of its own is a second", () => {
  const alone = `(CELLTYPE "TRELLIS_FF")
(INSTANCE register)
(SETUPHOLD (posedge DI) (posedge CLK) ${DELAY})`;
  expect(clockCount(readSdf(alone))).toBe(1);
  expect(clockCount(readSdf(`(INTERCONNECT register/Q other/CLK ${DELAY})\n${alone}`))).toBe(2);
});
