import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../node/platform.ts";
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
