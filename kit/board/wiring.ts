// How the shell meets a design, worked out from the names of its declared ports.
import { InputError } from "../../base/errors.ts";
import type { Target } from "./target.ts";

/** A data port's place in the words that cross the link. The first declared is lowest. */
export interface Field {
  name: string;
  width: number;
  signed: boolean;
}

export interface Wiring {
  style: "direct" | "stream" | "call" | "memory";
  /** The harness's net or constant for each control port. An ignored output has "". */
  controls: Record<string, string>;
  inputs: Field[];
  outputs: Field[];
  inBits: number;
  outBits: number;
  /** Each buffer holds 2^rowBits words. */
  rowBits: number;
}

const EVERYWHERE = { clk_i: "clk_i", rst_i: "design_rst" };
const CALL = { ...EVERYWHERE, start_i: "play_start", done_o: "done" };
const CONTROLS: Record<Wiring["style"], Record<string, string>> = {
  direct: EVERYWHERE,
  call: CALL,
  memory: { ...CALL, write_i: "write", index_i: "index" },
  stream: {
    ...{ ...EVERYWHERE, start_i: "start", done_o: "", busy_o: "busy" },
    ...{ valid_i: "in_valid", ready_o: "in_ready", last_i: "in_last" },
    ...{ valid_o: "out_valid", ready_i: "1'b1", last_o: "" },
    ...{ in_valid_i: "in_valid", in_ready_o: "in_ready", in_last_i: "in_last" },
    ...{ out_valid_o: "out_valid", out_ready_i: "1'b1", out_last_o: "" },
    // An HLS top starts again as soon as it is done, and then waits for its stream.
    ...{ ap_clk: "clk_i", ap_rst: "design_rst", ap_start: "!design_rst" },
    ...{ ap_done: "", ap_idle: "", ap_ready: "" },
  },
};

/** What a frame's 16-bit length leaves for the words. */
const MAX_BUFFER_BITS = 8 * (2 ** 16 - 5);
/** About one block RAM for each buffer. Wide words get 32 rows, which is one LUT deep. */
const USUAL_BUFFER_BITS = 36 * 1024;

/** The handshakes of an HLS top's streams, by how their names end. */
const FIFO_CONTROLS = {
  _empty_n: "in_valid",
  _read: "in_ready",
  _write: "out_valid",
  _full_n: "1'b1",
};

function styleOf({ ports }: Target): Wiring["style"] {
  const has = (...names: string[]): boolean => names.every((name) => Object.hasOwn(ports, name));
  if (has("valid_o") || has("out_valid_o") || has("ap_start")) return "stream";
  if (!has("start_i", "done_o")) return "direct";
  return has("write_i", "index_i") ? "memory" : "call";
}

export function wiringOf(target: Target): Wiring {
  const { id, ports, board } = target;
  const style = styleOf(target);
  const stray = [...Object.keys(board.tied), ...board.ignored].find((name) => !ports[name]);
  if (stray) throw new InputError(`${id}’s [board] names ${stray}, which is not in its [ports]`);
  const nets = new Map([
    ...Object.entries(CONTROLS[style]),
    ...Object.keys(ports.ap_start ? ports : {}).flatMap((name) =>
      Object.entries(FIFO_CONTROLS).flatMap(([end, net]) =>
        name.endsWith(end) ? [[name, net] as const] : [],
      ),
    ),
    ...board.ignored.map((name) => [name, ""] as const),
    ...Object.entries(board.tied).map(
      ([name, value]) => [name, `${ports[name]?.width}'d${value}`] as const,
    ),
  ]);
  const fields = (wanted: string): Field[] =>
    Object.entries(ports)
      .filter(([name, { role }]) => role === wanted && !nets.has(name))
      .map(([name, { width, signed }]) => ({ name, width, signed }));
  const bitsOf = (word: Field[]): number => word.reduce((sum, { width }) => sum + width, 0);
  const [inputs, outputs] = [fields("input"), fields("output")];
  const [inBits, outBits] = [bitsOf(inputs), bitsOf(outputs)];
  if (!inBits || !outBits)
    throw new InputError(`${id} needs a data input and a data output to go on a board`);
  const widest = Math.max(inBits, outBits);
  const usual = Math.min(10, Math.max(5, Math.floor(Math.log2(USUAL_BUFFER_BITS / widest))));
  const needed = board.depth ? Math.ceil(Math.log2(board.depth)) : usual;
  const rowBits = Math.max(needed, style === "memory" ? (ports.index_i?.width ?? 0) : 1);
  if (widest * 2 ** rowBits > MAX_BUFFER_BITS || rowBits > 15)
    throw new InputError(
      `${2 ** rowBits} words of ${widest} bits do not fit a frame: lower ${id}’s [board] depth`,
    );
  const controls = Object.fromEntries([...nets].filter(([name]) => Object.hasOwn(ports, name)));
  return { style, controls, inputs, outputs, inBits, outBits, rowBits };
}
