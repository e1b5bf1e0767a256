// What meets in the logic before each register and output. Synthesis keeps registers where they
// are, and may rearrange all that lies between them.

import { uniqBy } from "es-toolkit";
import type { Diagnostic } from "../../base/diagnostic.ts";
import { type DesignSource, elaborate } from "./slang.ts";
import { objectIn, type Yosys } from "./yosys.ts";

export interface Cone {
  /** The register or output that the logic feeds. */
  name: string;
  /** For each kind of register or input that feeds it, the inputs that its value comes from. */
  sources: string[][];
}

export interface Cones {
  diagnostics: Diagnostic[];
  /** Absent if there is an error. */
  cones?: Cone[];
}

/** A bit, a constant, a memory, or a cell in which every output may follow every input. */
type Node = number | string;

interface Cell {
  type: string;
  parameters: Record<string, string>;
  port_directions: Record<string, string>;
  connections: Record<string, Node[]>;
}

interface Module {
  ports: Record<string, { direction: string; bits: Node[] }>;
  cells: Record<string, Cell>;
  netnames: Record<string, { hide_name: number; bits: Node[] }>;
}

/** What each node follows: within a cycle, or at the clock's edge. */
interface Graph {
  logic: Map<Node, Node[]>;
  stored: Map<Node, Node[]>;
}

const BITWISE = /^\$(\w*dff\w*|p?mux|bwmux|and|or|xn?or|not|buf|pos)$/;
const CONTROL = /^(S|EN|SRST|ARST|ALOAD)$/;

function addCell({ logic, stored }: Graph, name: string, cell: Cell): void {
  const ports = Object.entries(cell.connections).filter(([port]) => port !== "CLK");
  const inputs = ports.filter(([port]) => cell.port_directions[port] === "input");
  const outputs = ports.flatMap(([port, bits]) =>
    cell.port_directions[port] === "output" ? bits : [],
  );
  const everyInput = inputs.flatMap(([, bits]) => bits);
  const memory = cell.parameters.MEMID;
  if (memory && cell.type.startsWith("$memwr")) {
    stored.set(memory, [...(stored.get(memory) ?? []), ...everyInput]);
  } else if (BITWISE.test(cell.type)) {
    for (const [at, bit] of outputs.entries()) {
      const followed = inputs.flatMap(([port, bits]) => {
        const isShared = cell.type !== "$bwmux" && CONTROL.test(port);
        if (isShared) return bits;
        // A narrow operand is extended from its top bit.
        if (at >= bits.length) return bits.slice(-1);
        return bits.filter((_, place) => place % outputs.length === at);
      });
      (cell.type.includes("dff") ? stored : logic).set(bit, followed);
    }
  } else {
    logic.set(name, memory ? [memory, ...everyInput] : everyInput);
    for (const bit of outputs) logic.set(bit, [name]);
  }
}

/** All that is reached from `start`, and `start` itself. */
function reached(start: readonly Node[], next: (node: Node) => readonly Node[]): Set<Node> {
  const seen = new Set(start);
  for (const node of seen) for (const other of next(node)) seen.add(other);
  return seen;
}

function conesIn({ ports, cells, netnames }: Module): Cone[] {
  const graph: Graph = { logic: new Map(), stored: new Map() };
  for (const [name, cell] of Object.entries(cells)) addCell(graph, name, cell);
  const { logic, stored } = graph;
  const portsOf = (direction: string) =>
    Object.entries(ports).filter(([, port]) => port.direction === direction);

  const origins = new Map<Node, string[]>();
  function originsOf(source: Node): string[] {
    const known = origins.get(source);
    if (known) return known;
    const past = reached([source], (node) => logic.get(node) ?? stored.get(node) ?? []);
    const inputs = portsOf("input").filter(([, { bits }]) => bits.some((bit) => past.has(bit)));
    const names = inputs.map(([name]) => name);
    origins.set(source, names);
    return names;
  }

  const named = Object.entries(netnames).filter(([, { hide_name }]) => !hide_name);
  const nameOf = (node: Node): string =>
    named.find(([, { bits }]) => bits.includes(node))?.[0] ?? String(node).replace("\\", "");
  const ends = [
    ...[...stored].map(([node, followed]) => ({ name: nameOf(node), followed })),
    ...portsOf("output").flatMap(([name, { bits }]) =>
      bits.map((bit) => ({ name, followed: [bit] })),
    ),
  ];
  const cones = ends.map(({ name, followed }) => {
    const feeding = [...reached(followed, (node) => logic.get(node) ?? [])];
    const sources = feeding.filter((node) => !logic.has(node)).map(originsOf);
    return { name, sources: uniqBy(sources, String).filter(({ length }) => length) };
  });
  return uniqBy(cones, (cone) => JSON.stringify(cone));
}

export async function findCones(yosys: Yosys, source: DesignSource): Promise<Cones> {
  const script = "delete t:$print t:$check; opt -fine; json";
  const { diagnostics, run } = await elaborate(yosys, source, "", script);
  const cones = run && conesIn(JSON.parse(objectIn(run, "creator")).modules[source.top]);
  return { diagnostics, cones };
}
