// What a program gets from `import … from "pqlab"`. docs/library.md describes it. The imports are
// late, because an installed pqlab must first teach Node to load its TypeScript.
import { IS_INSTALLED } from "./platform/layout.mjs";

if (IS_INSTALLED) await import("./platform/strip-types.mjs");

export const { InputError } = await import("../base/errors.ts");
export const { nodePlatform: platform } = await import("./platform/platform.ts");
export const { modelLoader } = await import("../wasm/platform.ts");

export const { Python } = await import("../wasm/python/python.ts");
export const { Model } = await import("../kit/model/model.ts");
export const { blocksBackend } = await import("../kit/drivers/blocks/backend.ts");

export const { Core } = await import("../kit/drivers/core/core.ts");
export const { CoreFault } = await import("../kit/drivers/core/packets.ts");
export const { simulatedPort } = await import("../kit/drivers/core/port.ts");
export const { boardPort } = await import("../kit/board/core-port.ts");
export const { Link } = await import("../kit/board/link.ts");
export const { serialPort } = await import("./ports/serial.ts");

export const { readReport } = await import("../kit/reports/read.ts");
export const { describeReport, figuresOf, verdictOf } = await import("../kit/reports/figures.ts");
