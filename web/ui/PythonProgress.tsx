import { pythonDownload } from "../services.ts";
import { useStore } from "../store.ts";

/** Shows Python's download while it lasts, and then `doing`. */
export function PythonProgress({ doing }: { doing: string }) {
  const fraction = useStore(pythonDownload);
  const text = fraction < 1 ? "Downloading Python…" : doing;
  return (
    <div className="progress" role="status">
      <progress aria-label={text} value={fraction < 1 ? fraction : undefined} />
      {text}
    </div>
  );
}
