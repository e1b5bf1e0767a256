import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { DESIGN_LIMITS } from "../../wasm/yosys/limits.ts";

const MAX_SOURCE_CHARACTERS = DESIGN_LIMITS.sourceCharacters;

export function checkSourceSize(files: Files): void {
  if (Object.values(files).join("").length > MAX_SOURCE_CHARACTERS) {
    throw new InputError(`the code is over the limit of ${MAX_SOURCE_CHARACTERS} characters`);
  }
}
