// Stands where the model does, and has the designs of hls/blocks do each operation whole.
import type { StreamDesign } from "../drivers/hls/stream-design.ts";
import { StreamKem } from "../drivers/hls/stream-kem.ts";
import { spongeKernel } from "../drivers/hls/stream-kernels.ts";
import type { Kernels } from "../model/kernels.ts";
import { PARAMETER_SETS } from "../model/model.ts";
import { type Computer, Unsupported } from "./cases.ts";

type Name = "ml_kem" | "sha3";

/** `load` is called once for each design, and only if a case needs it. */
export function hlsComputer(load: (name: Name) => Promise<StreamDesign>): Computer {
  const loaded = new Map<Name, StreamDesign>();

  async function counted(name: Name): Promise<StreamDesign> {
    const design = loaded.get(name) ?? (await load(name));
    loaded.set(name, design);
    return (request) => {
      const reply = design(request);
      computer.cycles += reply.cycles ?? 0;
      return reply;
    };
  }

  async function run(
    operation: keyof StreamKem,
    name: string,
    ...inputs: [Uint8Array, Uint8Array]
  ) {
    const set = PARAMETER_SETS.find((standard) => standard === name);
    if (!set) throw new Unsupported(`the HLS design does ML-KEM, and not ${name}`);
    return new StreamKem(await counted("ml_kem"))[operation](set, ...inputs);
  }

  async function kernel(name: string, ...args: Parameters<Kernels["sponge"]>) {
    if (name !== "sponge") throw new Unsupported(`no HLS design does ${name}`);
    return (await spongeKernel(await counted("sha3")).sponge(...args)).result;
  }

  const computer = { cycles: 0, run, kernel } as Computer;
  return computer;
}
