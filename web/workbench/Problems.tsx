import { type Diagnostic, isError, type Place } from "../../base/diagnostic.ts";
import { Scrollable } from "../ui/Scrollable.tsx";

export type GoTo = (place: Place) => void;

export function PlaceLink({ file, line, goTo }: Partial<Place> & { goTo: GoTo }) {
  if (!file || !line) return null;
  return (
    <button type="button" className="place mono" onClick={() => goTo({ file, line })}>
      {file}:{line}
    </button>
  );
}

export function Problems({
  diagnostics,
  goTo,
}: {
  diagnostics: readonly Diagnostic[];
  goTo: GoTo;
}) {
  return (
    <Scrollable className="problems" aria-label="Problems">
      {!diagnostics.length && (
        <p className="muted">The compiler’s errors and warnings will show here.</p>
      )}
      <ul>
        {diagnostics.map((found) => (
          <li key={`${found.file} ${found.line} ${found.message}`}>
            <b className={isError(found) ? "wrong" : "noise"}>
              {isError(found) ? "✕ Error" : "▲ Warning"}
            </b>{" "}
            <PlaceLink {...found} goTo={goTo} /> {found.message}
          </li>
        ))}
      </ul>
    </Scrollable>
  );
}
