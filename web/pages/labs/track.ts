// The term or the module: a link chooses, and the browser remembers.
import { useEffect } from "react";
import type { Course } from "../../../kit/course/course-file.ts";
import type { LabSummary } from "../../../kit/lab/lab.ts";
import { MODULE } from "../../../kit/work/progress.ts";
import { address, changeParameters } from "../../site/address.ts";
import { remembered } from "../../site/remembered.ts";
import { useStore } from "../../site/store.ts";

const chosen = remembered("track");

/** A course has chosen its own labs, so on its site the track is always all of them. */
export function useTrack(all: readonly LabSummary[], course: Course | null) {
  const asked = useStore(address).parameters.track;
  const saved = useStore(chosen);
  useEffect(() => {
    if (asked) chosen.set(asked);
  }, [asked]);
  const hasModule = !course && MODULE.every((id) => all.some((lab) => lab.id === id));
  const track = (asked ?? saved) === "module" && hasModule ? "module" : "term";
  return {
    track,
    labs: track === "module" ? all.filter(({ id }) => MODULE.includes(id)) : all,
    choose: (next: string): void => changeParameters({ track: next }),
  };
}
