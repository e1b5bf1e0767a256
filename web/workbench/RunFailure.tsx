import { NotGraded } from "../../base/errors.ts";
import { Failure } from "../ui/Failure.tsx";

/** Why a run gave no result. One that a clock or a crash ended is not the code's failure. */
export function RunFailure({ error, heading }: { error?: Error; heading: string }) {
  if (!(error instanceof NotGraded)) return <Failure error={error} />;
  return (
    <p role="alert">
      <b>{heading}: run it again.</b> {error.message}
    </p>
  );
}
