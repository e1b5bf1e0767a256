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
  useEffect(() => {
    const forget = ({ target }: Event): void => void (target === port && chosen.set(undefined));
    navigator.serial?.addEventListener("disconnect", forget);
    return () => navigator.serial?.removeEventListener("disconnect", forget);
  }, [port]);

  function choose(): void {
    setError(undefined);
    // Closing the browser's list is no error.
    navigator.serial
      .requestPort()
      .then(chosen.set, (caught) => setError(caught.name === "NotFoundError" ? undefined : caught));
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
  return { opener, isChosen: Boolean(port), control };
}
