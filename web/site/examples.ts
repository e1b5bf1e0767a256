// The worked examples that the build recorded. A site may have none: its pages then run their own.
import { readJsonAsset } from "../../wasm/platform.ts";
import { platform, readRecorded } from "./services.ts";

let index: Record<string, string> | undefined;

export async function recordedExample<Result>(key: string): Promise<Result | undefined> {
  index ??= await readJsonAsset<Record<string, string>>(platform, "examples/index.json");
  const file = index[key];
  return file ? readRecorded<Result>(`examples/${file}`) : undefined;
}
