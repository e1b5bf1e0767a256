import { afterEach, expect, test, vi } from "vitest";
import { startBackstop } from "./backstop.ts";

afterEach(() => vi.useRealTimers());

test("a backstop counts the seconds that the process was awake, and not a sleep", () => {
  vi.useFakeTimers();
  const giveUp = vi.fn();
  startBackstop(3, giveUp);
  startBackstop(1, giveUp)();
  vi.setSystemTime(Date.now() + 86_400_000);
  vi.advanceTimersByTime(2000);
  expect(giveUp).not.toHaveBeenCalled();
  vi.advanceTimersByTime(5000);
  expect(giveUp).toHaveBeenCalledOnce();
});
