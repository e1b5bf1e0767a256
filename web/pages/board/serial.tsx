// Choosing a Web Serial port. It is open only during a run, so other programs can use it between.

import { useEffect, useState } from "react";
import { InputError } from "../../../base/errors.ts";
import type { Opener } from "../../../kit/board/link.ts";
import { needsSources, verifyingCommand } from "../../../kit/board/target.ts";
import { webSerialPort } from "../../../kit/board/web-serial.ts";
import { Store, useStore } from "../../site/store.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import type { Settings } from "./settings.ts";

const chosen = new Store<SerialPort | undefined>(undefined);
/** By USB vendor id. */
const BRIDGES: Record<number, string> = {
  1027: "An FTDI bridge, such as a Basys-3’s,",
  1204: "A Cypress bridge, such as a Zedboard’s,",
};

function Fallback({ settings: { target, speeds, waitingFor } }: { settings: Settings }) {
  // The command would be for the standard design.
  if (waitingFor && target.template) return <p>This browser has no Web Serial.</p>;
  const recording = needsSources(target) ? " --submission EXPORTED.json" : "";
  return (
    <div role="status" className="exported">
      <p>
        {window.isSecureContext
          ? "This browser has no Web Serial. Chrome and Edge on a computer have it."
          : "Web Serial needs HTTPS or localhost, and this site is on neither."}{" "}
        Use the virtual board, or the command, which runs the same check
        {target.isOwn && " in the folder of the exported project"}:
      </p>
      <pre>
        {verifyingCommand(target, speeds.baud)}
        {recording}
      </pre>
    </div>
  );
}

export function useSerial(settings: Settings) {
  const port = useStore(chosen);
  const [error, setError] = useState<Error>();
  // A result is for the board that it was found on, so a run counts this among its inputs.
  const [portsChosen, setPortsChosen] = useState(0);
  useEffect(() => {
    function forget({ target }: Event): void {
      if (target === port) chosen.set(undefined);
    }
    navigator.serial?.addEventListener("disconnect", forget);
    return () => navigator.serial?.removeEventListener("disconnect", forget);
  }, [port]);

  async function choose(): Promise<void> {
    setError(undefined);
    try {
      const next = await navigator.serial.requestPort();
      if (next !== port) setPortsChosen((before) => before + 1);
      chosen.set(next);
    } catch (caught) {
      const wasListClosed = (caught as Error).name === "NotFoundError";
      if (!wasListClosed) setError(caught as Error);
    }
  }

  const opener: Opener = (listener) => {
    if (!port) throw new InputError("Choose a port first.");
    return webSerialPort(port, settings.speeds.baud)(listener);
  };
  const bridge = BRIDGES[port?.getInfo().usbVendorId ?? 0] ?? "A port";
  const control = navigator.serial ? (
    <div className="button-row">
      <Button onClick={choose}>{port ? "Choose another port" : "Choose the port"}</Button>
      <span className="muted">
        {port
          ? `${bridge} is chosen.`
          : "Program the board first. If it shows two ports, try the second."}
      </span>
      <Failure error={error} />
    </div>
  ) : (
    <Fallback settings={settings} />
  );
  return { opener, isChosen: Boolean(port), portsChosen, control };
}
