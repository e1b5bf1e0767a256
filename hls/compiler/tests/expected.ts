// Runs many programs natively, as one binary: starting g++ costs more than compiling one of them.
import type { IntegerType } from "./integer-types.ts";
import { runNatively } from "./native.ts";
import type { Argument, Program, Words } from "./program.ts";

const PRELUDE = `#include <ap_int.h>
#include <hls_stream.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdint.h>
#include <string.h>
template <class T> void fill_words(T* to, std::initializer_list<uint64_t> words) {
  for (uint64_t word : words) *to++ = word;
}
template <class T> void fill_words(hls::stream<T>& to, std::initializer_list<uint64_t> words) {
  for (uint64_t word : words) to.write(word);
}
template <class T> void show_words(const T* from, int count) {
  printf("\\n= ");
  for (int at = 0; at < count; at++) printf("%lu,", (uint64_t)from[at]);
  printf("\\n");
}
template <class T> void show_words(hls::stream<T>& from, bool is_input) {
  printf("\\n= ");
  if (is_input) printf("%zu,", from.size());
  while (!from.empty()) {
    T word = from.read();
    if (!is_input) printf("%lu,", (uint64_t)word);
  }
  printf("\\n");
}`;

/** Declares and fills an argument, passes it, and prints it. */
function handle({ name, kind, type, dimensions }: Argument, words: bigint[] = []) {
  const list = `{${words.map((word) => `${word}ul`)}}`;
  if (kind.startsWith("stream")) {
    return {
      before: `hls::stream<${type.name}> ${name}; fill_words(${name}, ${list});`,
      passed: name,
      after: `show_words(${name}, ${kind === "stream-in"});`,
    };
  }
  const first = `(${type.name}*)&${name}`;
  const sizes = dimensions.map((size) => `[${size}]`).join("");
  return {
    before: `${type.name} ${name}${sizes}; fill_words(${first}, ${list});`,
    passed: kind === "pointer" ? `&${name}` : name,
    after: `show_words(${first}, ${words.length});`,
  };
}

function bench({ source, args, returns, calls }: Program, at: number): string {
  const blocks = calls.map((words) => {
    const parts = args.map((argument) => handle(argument, words[argument.name]));
    const call = `program${at}::top(${parts.map(({ passed }) => passed)})`;
    return `{ ${parts.map(({ before }) => before).join("\n")}
      ${returns ? `auto returned = ${call}; show_words(&returned, 1);` : `${call};`}
      ${parts.map(({ after }) => after).join("\n")} }`;
  });
  return `namespace program${at} {\n${source}\n}\nvoid run${at}() { ${blocks.join("\n")} }`;
}

/** For each program, the result of each call. */
export async function expectedResults(programs: Program[]): Promise<Words[][]> {
  const main = `int main() { ${programs.map((_, at) => `run${at}();`).join(" ")} }`;
  const lines = await runNatively([PRELUDE, ...programs.map(bench), main].join("\n"));
  const next = ({ width }: Pick<IntegerType, "width">): bigint[] =>
    (lines.shift()?.match(/\d+/g) ?? []).map((word) => BigInt.asUintN(width, BigInt(word)));
  return programs.map(({ args, returns, calls }) =>
    calls.map(() => {
      const result: Words = returns ? { return: next(returns) } : {};
      for (const { name, kind, type } of args) {
        result[name] = next(kind === "stream-in" ? { width: 64 } : type);
      }
      return result;
    }),
  );
}
