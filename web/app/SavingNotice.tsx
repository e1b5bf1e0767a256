import { useStore } from "../site/store.ts";
import { Button } from "../ui/Button.tsx";
import { workHealth } from "../work/health.ts";

const TROUBLES = {
  unsaved: "This browser is not saving your work.",
  unread: "This browser’s saved work cannot be opened.",
  "no-history": "This browser has no room for your history.",
};

/** On every page, since work that is not saved stays in the tab when its lab is left. */
export function SavingNotice() {
  const health = useStore(workHealth);
  const save = async () => (await import("../work/export.ts")).downloadWork();
  return (
    health !== "saved" && (
      <span className="button-row" role="alert">
        <span className="wrong">✕ {TROUBLES[health]}</span>
        {health !== "unread" && (
          <Button look="primary" onClick={save}>
            Export it
          </Button>
        )}
      </span>
    )
  );
}
