import { useState } from "react";
import { useStore } from "../site/store.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { StartStop } from "../ui/StartStop.tsx";
import { checkKept, downloadAll, keeping, megabytes, pauseDownload } from "./keeping.ts";

function Download() {
  const { size, isDownloading, error } = useStore(keeping);
  const isWhole = size && size.kept === size.total && !isDownloading;
  return (
    <>
      <p>
        Pages that you have used already work with no network. Download the rest, and every lab and
        explorer will. Come back to this same address, in this browser.
      </p>
      {size && (
        <div className="button-row">
          <progress aria-label="Kept in this browser" value={size.kept} max={size.total} />
          {megabytes(size.kept)} of {megabytes(size.total)}
          {!isWhole && (
            <StartStop
              look="primary"
              isRunning={Boolean(isDownloading)}
              startLabel={`Download the other ${megabytes(size.total - size.kept)}`}
              stopLabel="Pause"
              onStart={downloadAll}
              onStop={pauseDownload}
            />
          )}
        </div>
      )}
      <p role="status">{isWhole && "✓ The whole site works offline."}</p>
      <Failure error={error} />
    </>
  );
}

export function OfflineButton() {
  const [isOpen, setOpen] = useState(false);
  function open(): void {
    setOpen(true);
    void checkKept();
  }
  return (
    <>
      <Button look="quiet" title="Download for offline" onClick={open}>
        Offline
      </Button>
      {isOpen && (
        <Dialog title="Work offline" onClose={() => setOpen(false)}>
          <Download />
        </Dialog>
      )}
    </>
  );
}
