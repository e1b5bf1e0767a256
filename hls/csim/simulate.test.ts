import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { HlsTools } from "../tools.ts";

const tools = new HlsTools(nodePlatform);
afterAll(() => tools.stop());

test("a failed assert stops a C simulation, and makes no hardware", async () => {
  const source = `#include <cassert>
#include <cstdio>
#include <cstdlib>
int top(int x) { assert(x > 0); return x + 1; }
int main() {
  int* zeros = (int*)calloc(4, sizeof(int));
  assert(top(1) == 2);
  printf("%05d %ld %s", zeros[3] - 17, 1L << 40, "ok");
  assert(top(2) == 2);
}`;
  const { design, simulation } = await tools.simulate({ files: { "a.cpp": source }, top: "top" });
  expect(design.latency_max).toBe(0);
  expect(simulation).toMatchObject({
    passed: false,
    problem: "it stopped: assert(top(2) == 2) failed on line 9",
    output: "-0017 1099511627776 ok",
  });
  expect(simulation.calls.map(({ returned }) => returned)).toEqual([2n, 3n]);
});
