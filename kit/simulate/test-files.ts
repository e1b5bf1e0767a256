import type { Files } from "../../base/files.ts";

const HAS_TESTS = /@\s*(cocotb\s*\.\s*)?test\b|\bTestFactory\b/;

/** A student's Python files, under any names, as modules that cocotb can import. */
export class TestFiles {
  readonly files: Files;
  readonly modules: string[] = [];
  readonly #ownNames = new Map<string, string>();

  /** `entries` hold the tests. By default they are the files that seem to, or else all. */
  constructor(
    files: Files,
    entries = Object.keys(files).filter((name) => HAS_TESTS.test(files[name] ?? "")),
  ) {
    this.files = Object.fromEntries(
      Object.entries(files).filter(([name]) => /^\w+\.py$/.test(name) && !entries.includes(name)),
    );
    for (const name of entries.length ? entries : Object.keys(files)) {
      // The prefix keeps a file named random.py, say, from meaning Python's own.
      let module = name
        .replace(/\.py$/i, "")
        .replace(/\W/g, "_")
        .replace(/^(test_)?/, "test_");
      while (`${module}.py` in this.files) module += "_";
      this.files[`${module}.py`] = files[name] ?? "";
      this.modules.push(module);
      this.#ownNames.set(`${module}.py`, name);
    }
  }

  ownName(file?: string): string | undefined {
    return this.#ownNames.get(file ?? "") ?? file;
  }
}
