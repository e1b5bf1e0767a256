// A student's own design: export it, and then run it.
import { NEVER_ON_HARDWARE } from "../../kit/board/boards.ts";
import { isVerdict, withRecord } from "../../kit/board/record.ts";
import { designHash, needsSources } from "../../kit/board/target.ts";
import { shortHash, type Verification } from "../../kit/board/verify.ts";
import { Scrollable } from "../ui/Scrollable.tsx";
import { workStore } from "../work-store.ts";
import { Export } from "./Export.tsx";
import { Station } from "./Station.tsx";
import type { Settings } from "./settings.tsx";

function Records({ settings: { target, work } }: { settings: Settings }) {
  const runs = Object.entries(work?.boardRuns ?? {});
  if (!work || !runs.length) return null;
  const hash = designHash(target, work.files);
  return (
    <>
      <h3 className="heading">In your submission</h3>
      <ul className="records">
        {runs.map(([source, { passed, design_hash, at }]) => (
          <li key={source}>
            {passed ? "✓ passed" : "✕ failed"}, marked <b>{source}</b>,{" "}
            {new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" })}
            {design_hash !== hash && ", for earlier code"}
          </li>
        ))}
      </ul>
    </>
  );
}

export function MyBoard({ settings }: { settings: Settings }) {
  const { target, files } = settings;

  function record(result: Verification): void {
    const work = workStore.load(target.id);
    if (!work || !isVerdict(result)) return;
    workStore.annotate(target.id, { boardRuns: withRecord(work, result, target).boardRuns });
  }

  const lab = <a href={`#/labs/${target.id}`}>{target.title}</a>;
  return (
    <div className="view-columns">
      <Scrollable className="panel" aria-label="Build">
        <h2>Build it</h2>
        {files ? (
          <p>
            {needsSources(target) ? <>Your saved work on {lab}</> : target.title}, with the hash{" "}
            <code>{shortHash(designHash(target, files))}</code>.
          </p>
        ) : (
          <p>You have not started {lab} in this browser. Start it, or import your work there.</p>
        )}
        <Export settings={settings} />
        <Records settings={settings} />
        <p className="caption board-warning">{NEVER_ON_HARDWARE}</p>
      </Scrollable>
      <Station {...{ settings, files }} onResult={record} />
    </div>
  );
}
