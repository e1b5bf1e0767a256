import type { ComponentType } from "react";
import { Failure } from "../ui/Failure.tsx";
import { type Shared, useShared } from "./shared.ts";

/** Opens `Bench` afresh for each help link, and on the student's own work if there is none. */
export function WithHelpLink({ Bench }: { Bench: ComponentType<{ shared?: Shared }> }) {
  const { shared, error } = useShared();
  if (!error) return <Bench key={shared?.code} shared={shared} />;
  return (
    <div className="notice-page">
      <Failure error={error} />
    </div>
  );
}
