// Finds registers that need a reset and have none. Data registers need none, and are not named.
import {
  type Cell,
  chunks,
  input,
  isFlipFlop,
  isMemoryRead,
  type Net,
  type Netlist,
} from "../netlist/netlist.ts";
import { components, type Ordered } from "../netlist/order.ts";

const RESET_NAME = /^(._)?[as]?(rst|reset)(_?n)?(_n?.)?$/i;
const CONTROL_NAME = /(valid|vld|busy|done)[^.]*$/i;

/** Marks the outputs of the cells that `marks` picks, until it picks no more. */
function spread(
  cells: readonly Cell[],
  isMarked: Uint8Array,
  marks: (cell: Cell) => boolean,
): void {
  for (let waiting = cells, before = Number.POSITIVE_INFINITY; waiting.length < before; ) {
    before = waiting.length;
    waiting = waiting.filter((cell) => {
      if (!marks(cell)) return true;
      for (const net of cell.output) isMarked[net] = 1;
      return false;
    });
  }
}

/** Those whose next value, whatever the inputs do, depends on their own junk. */
function neverKnown({ cells, wires }: Netlist, { logic, netCount }: Ordered): Cell[] {
  const registers = cells.filter(isFlipFlop);
  const isKnown = new Uint8Array(netCount).fill(1);
  for (const { output } of [...logic, ...registers]) for (const net of output) isKnown[net] = 0;
  for (const { nets, initial } of wires) if (initial) for (const net of nets) isKnown[net] = 1;
  const known = (nets: Net[]): boolean => nets.every((net) => net < 2 || isKnown[net]);
  spread([...logic, ...registers], isKnown, (cell) => {
    const A = input(cell, "A");
    const B = input(cell, "B");
    const S = input(cell, "S");
    if (cell.inputs.ALOAD || isMemoryRead(cell) || known(cell.output)) return true;
    if (isFlipFlop(cell)) return known(input(cell, "D"));
    if (cell.type.endsWith("mux"))
      return (
        known(S) && [...chunks(A, cell.output.length), ...chunks(B, cell.output.length)].some(known)
      );
    const isMasked =
      /^\$(logic_)?(and|or)$/.test(cell.type) &&
      [A, B].some((nets) => known(nets) && nets.some((net) => net > 1));
    return isMasked || (known(A) && known(B));
  });
  // Judged by whole cells, a shift register looks as if it fed itself. It has no logic in its loop.
  const hasLogic = ({ type }: Cell): boolean => !/^\$(buf|dffe?|mux)$/.test(type);
  return components([...logic, ...registers].filter(({ output }) => !known(output)))
    .filter((group) => group.isLoop && group.cells.some(hasLogic))
    .flatMap((group) => group.cells.filter(isFlipFlop));
}

/** Those named as control signals are, in a design whose reset reaches neither them nor their inputs. */
function controlsOutOfReach(
  { cells, wires }: Netlist,
  { logic, netCount }: Ordered,
  nameOf: (net: Net) => string,
): Cell[] {
  const resets = wires.filter(
    ({ name, direction }) => direction === "input" && RESET_NAME.test(name),
  );
  const controls = cells.filter(
    (cell) => isFlipFlop(cell) && CONTROL_NAME.test(nameOf(cell.output[0] ?? 0)),
  );
  if (!resets.length || !controls.length) return [];
  const isReached = new Uint8Array(netCount);
  for (const { nets } of resets) for (const net of nets) isReached[net] = 1;
  const reached = ({ inputs }: Cell): boolean =>
    Object.values(inputs).some((nets) => nets.some((net) => isReached[net]));
  spread([...logic, ...cells.filter(isFlipFlop)], isReached, reached);
  return controls.filter((cell) => !reached(cell));
}

export function unresetRegisters(
  netlist: Netlist,
  ordered: Ordered,
  nameOf: (net: Net) => string,
): Cell[] {
  return [...neverKnown(netlist, ordered), ...controlsOutOfReach(netlist, ordered, nameOf)];
}
