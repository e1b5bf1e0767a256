import { useEffect, useState } from "react";
import { BUILD_FILE } from "../../base/site-list.ts";
import { BUILD } from "../offline/build.ts";
import { Button } from "../ui/Button.tsx";

const MINUTES_BETWEEN_LOOKS = 10;
const MOMENTS = ["visibilitychange", "hashchange", "vite:preloadError"];

/** Says when the host has a newer site than this tab, which a browser's cache can hide even on a reload. */
export function UpdateNotice() {
  const [isOld, setOld] = useState(false);
  useEffect(() => {
    if (!BUILD) return;
    async function look(): Promise<void> {
      const reply = await fetch(BUILD_FILE, { cache: "no-store" })
        .then((response) => response.json())
        .catch(() => undefined);
      if (reply?.build) setOld(reply.build !== BUILD);
    }
    void look();
    const timer = setInterval(look, MINUTES_BETWEEN_LOOKS * 60_000);
    for (const moment of MOMENTS) window.addEventListener(moment, look);
    return () => {
      clearInterval(timer);
      for (const moment of MOMENTS) window.removeEventListener(moment, look);
    };
  }, []);
  async function reload(): Promise<void> {
    // This replaces the page in the browser's cache. If it fails, the reload is still worth trying.
    await fetch(location.pathname, { cache: "reload" }).catch(() => {});
    location.reload();
  }
  return (
    isOld && (
      <span className="button-row" role="alert">
        pqlab has been updated. Your saved work stays.
        <Button look="primary" onClick={reload}>
          Reload
        </Button>
      </span>
    )
  );
}
