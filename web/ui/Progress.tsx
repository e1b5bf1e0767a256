import { clangDownload, pythonDownload, yosysDownload } from "../site/services.ts";
import { useStore } from "../site/store.ts";

/** Without a fraction, the bar only shows that work goes on. */
export function Progress({ text, fraction }: { text: string; fraction?: number }) {
  return (
    <div className="progress" role="status">
      <progress aria-label={text} value={fraction} />
      {text}
    </div>
  );
}

/** Shows a tool's download while there is one, and `doing` otherwise. */
export function PythonProgress({ doing }: { doing: string }) {
  const downloads = Object.entries({
    clang: useStore(clangDownload),
    Yosys: useStore(yosysDownload),
    Python: useStore(pythonDownload),
  });
  const [name, fraction] = downloads.find(([, part]) => part > 0 && part < 1) ?? [];
  return <Progress text={name ? `Downloading ${name}…` : doing} fraction={fraction} />;
}
