import { InputError } from "../../base/errors.ts";
import { decodeText } from "../../base/text.ts";

export async function readFile(file: File, maxMegabytes: number): Promise<string> {
  if (file.size > maxMegabytes * 2 ** 20)
    throw new InputError(`${file.name} is over the limit of ${maxMegabytes} MB`);
  return decodeText(new Uint8Array(await file.arrayBuffer()), file.name);
}
