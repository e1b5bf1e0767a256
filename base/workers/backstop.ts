/**
 * Calls `giveUp` once this process has been awake for `seconds`, and returns what cancels that.
 * It counts ticks and reads no clock, so a pause of any length counts as one second at most.
 * `giveUp` may only end a run as not graded.
 */
export function startBackstop(seconds: number, giveUp: () => void): () => void {
  let ticks = 0;
  const timer = setInterval(() => {
    if (++ticks < seconds) return;
    clearInterval(timer);
    giveUp();
  }, 1000);
  return () => clearInterval(timer);
}
