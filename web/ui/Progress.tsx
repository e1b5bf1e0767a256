import { pythonDownload } from "../services.ts";
import { useStore } from "../store.ts";

/** Without a fraction, the bar only shows that work goes on. */
export function Progress({ text, fraction }: { text: string; fraction?: number }) {
  return (
    <div className="progress" role="status">
      <progress aria-label={text} value={fraction} />
      {text}
    </div>
  );
}

/** Shows Python's download while there is one, and `doing` otherwise. */
export function PythonProgress({ doing }: { doing: string }) {
  const fraction = useStore(pythonDownload);
  return fraction > 0 && fraction < 1 ? (
    <Progress text="Downloading Python…" fraction={fraction} />
  ) : (
    <Progress text={doing} />
  );
}
