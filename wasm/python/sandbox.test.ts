import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { Sandbox } from "./sandbox.ts";

const sandbox = new Sandbox(nodePlatform);
const sealed = sandbox.seal({
  "probe.py": "def attempt(code):\n    exec(code, {})\n    return 1\n",
});
afterAll(() => sandbox.end());

async function failureOf(code) {
  await sealed;
  return (await sandbox.call("attempt", [[code]])).failure?.detail;
}

test("ordinary Python works", async () => {
  expect(
    await failureOf("import dataclasses, fractions, hashlib, itertools, random"),
  ).toBeUndefined();
});

test("the standard library starts from bytecode, and still has its source", async () => {
  const code = `import asyncio, inspect, json
assert asyncio.__file__.endswith(".pyc"), asyncio.__file__
assert inspect.getsource(json.dumps).startswith("def dumps")`;
  expect(await failureOf(code)).toBeUndefined();
});

test.each([
  ["the model", "import pqlab", "ModuleNotFoundError"],
  ["JavaScript's globals", "import js", "ModuleNotFoundError"],
  ["Pyodide's own interface", "import pyodide_js", "ModuleNotFoundError"],
  ["the environment", "import os; assert os.environ['npm_lifecycle_event']", "KeyError"],
  ["the machine's files", `open(${JSON.stringify(import.meta.filename)})`, "FileNotFoundError"],
  ["writing files", "open('big', 'w')", "Read-only"],
  [
    "code from a string",
    "from pyodide.ffi import to_js; to_js([]).constructor.constructor('return 1')()",
    "EvalError",
  ],
])("%s is out of reach", async (_, code, error) => {
  expect(await failureOf(code)).toContain(error);
});

test("the first interpreter and a later one count the same steps, and see the same chance and time", async () => {
  const code = `import os, random, statistics, time
def work():
    for name in {object(), "a", b"b", 0.5}: sorted(str(random.random()) for _ in range(random.randrange(99)))
    time.sleep(0.001)
    print(os.urandom(4), time.time(), time.ctime(), hash("a"), id(object()))
`;
  // A platform of its own has no snapshot yet.
  const platform = { ...nodePlatform };
  async function run() {
    const fresh = new Sandbox(platform);
    await fresh.seal({ "a.py": code });
    return fresh.call("work", [[], []]).finally(() => fresh.end());
  }
  const first = await run();
  expect(first).toMatchObject({ failure: null, output: expect.stringContaining("2026") });
  expect(await run()).toEqual(first);
});

test("calls that are each within their limit are stopped when they pass their total", async () => {
  const own = new Sandbox(nodePlatform);
  await own.seal({ "a.py": "def work():\n    return sum(range(10_000))\n" });
  const { failure, failedCall } = await own.call("work", Array(1000).fill([]), 5e6);
  expect(failure).toMatchObject({ kind: "slow", line: 2 });
  expect(failedCall).toBeGreaterThan(10);
});

test("a server on this machine is never reached", async () => {
  let connections = 0;
  const server = createServer().on("connection", () => connections++);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  expect(
    await failureOf(`import urllib.request; urllib.request.urlopen('${url}', timeout=1)`),
  ).toBeDefined();
  server.close();
  expect(connections).toBe(0);
});
