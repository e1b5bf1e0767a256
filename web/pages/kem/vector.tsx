// The NIST vector in use. The chosen case is in the address; the rest of its file is in memory.

import { bytesToHex } from "@noble/hashes/utils.js";
import { useMemo, useState } from "react";
import { InputError } from "../../../base/errors.ts";
import { parseHex } from "../../../base/parse.ts";
import { decodeText } from "../../../base/text.ts";
import {
  type KemVector,
  readKemVectors,
  VECTOR_FIELDS,
  VECTOR_KINDS,
} from "../../../kit/traces/kem/vectors.ts";
import { MAX_VECTOR_MEGABYTES } from "../../../kit/vectors/cases.ts";
import { parameterSetOf, SetSelect } from "../../frame/seeds.tsx";
import type { Changes } from "../../site/address.ts";
import { Store, useStore } from "../../site/store.ts";
import { FileButton } from "../../ui/Button.tsx";
import type { KemState, VectorSetting } from "./scenes.tsx";

const openFile = new Store<readonly KemVector[]>([]);
const parameterOf = (field: string): VectorSetting => `case_${field}`;

export const VECTOR_PARAMETERS: VectorSetting[] = [
  "case",
  "kind",
  ...VECTOR_FIELDS.map(parameterOf),
];

function parametersOf(vector?: KemVector): Changes {
  const fields = VECTOR_FIELDS.map((name) => [
    parameterOf(name),
    vector?.fields[name] && bytesToHex(vector.fields[name]),
  ]);
  return {
    case: vector?.id,
    kind: vector?.kind,
    ...(vector && { set: vector.set }),
    ...Object.fromEntries(fields),
  };
}

export function useVector(page: KemState): { vector?: KemVector; error?: Error } {
  const id = page.text("case");
  const set = parameterSetOf(page);
  const kind = VECTOR_KINDS.find((name) => name === page.text("kind"));
  // As text, so that the vector stays one object while the address keeps its fields.
  const hex = JSON.stringify(VECTOR_FIELDS.map((name) => page.text(parameterOf(name))));
  return useMemo(() => {
    if (!id) return {};
    try {
      if (!kind) throw new InputError(`its kind must be one of ${VECTOR_KINDS.join(", ")}`);
      const fields = (JSON.parse(hex) as (string | null)[]).flatMap((text, at) =>
        text === null ? [] : [[VECTOR_FIELDS[at], parseHex(text)]],
      );
      return { vector: { id, kind, set, fields: Object.fromEntries(fields) } };
    } catch (error) {
      return {
        error: new InputError(`The vector in this address is damaged: ${(error as Error).message}`),
      };
    }
  }, [id, kind, set, hex]);
}

export function FileControl({ page }: { page: KemState }) {
  const [error, setError] = useState<string>();
  async function open(file?: File): Promise<void> {
    if (!file) return;
    try {
      if (file.size > MAX_VECTOR_MEGABYTES * 2 ** 20)
        throw new InputError(`it is over the limit of ${MAX_VECTOR_MEGABYTES} MB`);
      openFile.set(readKemVectors(decodeText(new Uint8Array(await file.arrayBuffer()), "it")));
      page.set(parametersOf(openFile.get()[0]));
      setError(undefined);
    } catch (error) {
      // The last file's ticks must not be taken for this one's.
      openFile.set([]);
      page.set(parametersOf());
      setError(`${file.name}: ${(error as Error).message}`);
    }
  }
  return (
    <div className="control">
      <FileButton label="Open a vector file" onOpen={([file]) => open(file)} />
      {error && (
        <p className="field-error" role="alert">
          ✕ {error}
        </p>
      )}
    </div>
  );
}

/** The parameter set, or else the case that fixes it. */
export function SourceControl({ page, vector }: { page: KemState; vector?: KemVector }) {
  const inFile = useStore(openFile);
  const cases = vector && !inFile.some(({ id }) => id === vector.id) ? [vector, ...inFile] : inFile;
  return (
    <>
      {cases.length > 0 && (
        <select
          aria-label="Source"
          value={vector?.id ?? ""}
          onChange={({ target }) =>
            page.set(parametersOf(cases.find(({ id }) => id === target.value)))
          }
        >
          <option value="">From seeds</option>
          {cases.map(({ id, kind, set }) => (
            <option key={id} value={id}>
              Case {id}: {kind}, {set}
            </option>
          ))}
        </select>
      )}
      {!vector && <SetSelect page={page} />}
    </>
  );
}
