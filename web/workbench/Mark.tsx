const MARKS = {
  passed: ["✓", "Passed", "message"],
  failed: ["✕", "Failed", "wrong"],
  skipped: ["○", "Not run", "muted"],
} as const;

export function Mark({ outcome }: { outcome: keyof typeof MARKS }) {
  const [mark, word, colour] = MARKS[outcome];
  return (
    <b className={colour} role="img" aria-label={word}>
      {mark}
    </b>
  );
}
