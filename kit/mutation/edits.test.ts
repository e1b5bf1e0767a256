import { expect, test } from "vitest";
import { labIds, readLabFiles } from "../../cli/disk/labs.ts";
import { WorkedLab } from "../lab/worked.ts";
import { mutantsOf } from "./mutants.ts";

const shown = (name, source) =>
  mutantsOf({ [name]: source }, [name], "s").map((each) => each.shown);

test("Python gets each kind of change, and its comments and texts get none", () => {
  const source =
    'def f(n: int) -> int:\n    """1 + 1"""\n    for i in range(n):  # 2 + 2\n        if i < 3:\n            return -i\n';
  expect(shown("a.py", source).sort()).toEqual(
    [
      "def f(n: int) -> int: (f keeps its first n)",
      "for i in range(n)[:-1]:  # 2 + 2",
      ...["if i <= 3:", "if i >= 3:", "if i < 2:", "if i < 4:", "if True:", "if False:"],
      "return i",
    ].sort(),
  );
});

test("Verilog loses a reset or a write, and its assignments and widths stay as they are", () => {
  const source =
    "module m(input rst_i);\nlogic [3:0] n;\nalways @(*)\nn <= rst_i ? '0 : 4'(n <= 4'hf);\nendmodule";
  expect(shown("m.sv", source).sort()).toEqual(
    [
      "/* n <= rst_i ? '0 : 4'(n <= 4'hf) */;",
      "n <= 1'b0 ? '0 : 4'(n <= 4'hf);",
      "n <= rst_i && 0 ? '0 : 4'(n <= 4'hf);",
      "n <= rst_i || 1 ? '0 : 4'(n <= 4'hf);",
      "n <= rst_i ? '1 : 4'(n <= 4'hf);",
      "n <= rst_i ? '0 : 4'(n < 4'hf);",
      "n <= rst_i ? '0 : 4'(n > 4'hf);",
      "n <= rst_i ? '0 : 4'(n <= 4'he);",
    ].sort(),
  );
});

test("C++ gets a shorter loop, and its templates and pragmas stay as they are", () => {
  const all = shown("a.cpp", "#pragma HLS PIPELINE II=1\nap_uint<12> x;\nfor (; i != n; i++) {}");
  expect(all.sort()).toEqual([
    "for (; i != n - 1; i++) {}",
    "for (; i < n; i++) {}",
    "for (; i == n; i++) {}",
  ]);
});

test.each(labIds())("the mutants of %s follow the seed, and each changes one file", (id) => {
  const { solution } = new WorkedLab(id, readLabFiles(id));
  const names = Object.keys(solution);
  const [one, other] = ["a", "b"].map((seed) => mutantsOf(solution, names, seed));
  expect(one).toEqual(mutantsOf(solution, names, "a"));
  expect(one).not.toEqual(other);
  for (const { file, files } of one)
    expect(names.filter((name) => files[name] !== solution[name])).toEqual([file]);
});
