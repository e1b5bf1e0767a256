// Every value of an operation, in order, down to the cursor.

import { bytesToHex } from "@noble/hashes/utils.js";
import { range } from "es-toolkit";
import { memo, useEffect, useRef } from "react";
import { count } from "../../base/format.ts";
import { type Entry, polynomialsOf } from "../../kit/traces/kem/entries.ts";
import { drawBars, fillBox, reachOf } from "../ui/bars.ts";
import { Canvas } from "../ui/Canvas.tsx";
import { Fill } from "../ui/Fill.tsx";
import { Role } from "../ui/Role.tsx";
import { type Glossary, meaningIn } from "./glossary.ts";

const STRIP_HEIGHT = 24;
const GAP = 3;

const Strips = memo(function Strips({
  glossary,
  entry,
  columns,
}: {
  glossary: Glossary;
  entry: Entry;
  columns: number;
}) {
  const { q } = glossary;
  const polynomials = polynomialsOf(entry.value).map(([, f]) => f);
  const rows = Math.ceil(polynomials.length / columns);
  const height = rows > 1 ? STRIP_HEIGHT - 8 : STRIP_HEIGHT;
  return (
    <span className="value-strips" style={{ height: rows * (height + GAP) - GAP }}>
      <Fill>
        {(size) => (
          <Canvas
            size={size}
            draw={(context, colour) => {
              const width = (size.width + 2 * GAP) / Math.min(columns, polynomials.length);
              for (const [at, values] of polynomials.entries()) {
                const box = {
                  x: (at % columns) * width,
                  y: Math.floor(at / columns) * (height + GAP),
                  width: width - 2 * GAP,
                  height,
                };
                fillBox(context, box, colour("page"));
                drawBars(context, box, { values, q }, () =>
                  colour(meaningIn(glossary, entry).tone),
                );
              }
            }}
          />
        )}
      </Fill>
    </span>
  );
});

function sizeOf({ value }: Entry, q: number): string {
  if (value instanceof Uint8Array) return `${count(value.length)} bytes`;
  const polynomials = polynomialsOf(value).map(([, f]) => f);
  return `±${count(reachOf(polynomials.flat(), q))}`;
}

interface Props {
  glossary: Glossary;
  entries: readonly Entry[];
  current: number;
  onPick(index: number): void;
}

export function Values({ glossary, entries, current, onPick }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.children[current]?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <ol ref={list} className="values">
      {range(entries.length).map((at) => {
        const entry = entries[at] as Entry;
        const { symbol, tone } = meaningIn(glossary, entry);
        const { value } = entry;
        return (
          <li key={at}>
            <button
              type="button"
              className={at > current ? "to-come" : undefined}
              aria-current={at === current ? "step" : undefined}
              onClick={() => onPick(at)}
            >
              <span className="value-name">
                <Role of={tone}>{symbol}</Role>
              </span>
              {value instanceof Uint8Array ? (
                <code className={tone}>{bytesToHex(value.subarray(0, 48))}</code>
              ) : (
                <Strips
                  glossary={glossary}
                  entry={entry}
                  columns={typeof value[0] === "number" ? 1 : value.length}
                />
              )}
              <span className="caption">{sizeOf(entry, glossary.q)}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
