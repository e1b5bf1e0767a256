import { expect, test } from "vitest";
import type { CoreFigures, OperationFigures } from "../drivers/core/figures.ts";
import { CORE_SETS, commandsOf } from "../drivers/core/packets.ts";
import { DILITHIUM_UART } from "./dilithium-uart/paper.ts";
import { KYBER_HLS } from "./kyber-hls/paper.ts";
import { KYBER_METER } from "./kyber-meter/paper.ts";
import { coreOperation, partitionOnCore } from "./on-core.ts";
import { partition, presetOf } from "./partition.ts";

test("each paper's set has a successor of the same level", () => {
  const operations = CORE_SETS.flatMap((set) => commandsOf(set).map((name) => ({ set, name })));
  const found = [KYBER_HLS, KYBER_METER, DILITHIUM_UART].flatMap(({ sets, operations: names }) =>
    sets.map((set) => coreOperation({ operations } as CoreFigures, set, names[0]).set),
  );
  expect(found).toEqual(["ML-KEM-768", "ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "ML-DSA-87"]);
});

test("one call pays one wait, its bytes and its cycles, against the same software", () => {
  const jobs = KYBER_METER.kernels.map(({ id }, at) => ({ kernel: id, units: at + 1 }));
  const link = { kind: "dma", latencyMicroseconds: 5, baud: 0, cyclesPerWord: 2 } as const;
  const settings = { ...presetOf(KYBER_METER), link, logicMegahertz: 100, processorMegahertz: 50 };
  const figures = { cycles: 3000, bytes_in: 800, bytes_out: 400 } as OperationFigures;
  const { split, allSoftware } = partitionOnCore(KYBER_METER, jobs, settings, figures);
  expect(Object.values(split).map((seconds) => Math.round(1e6 * seconds))).toEqual([0, 5, 6, 30]);
  expect(allSoftware).toBeCloseTo(partition(KYBER_METER, jobs, settings).allSoftware, 9);
});
