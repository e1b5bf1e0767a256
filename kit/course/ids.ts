/** An id, however an LMS or a spreadsheet has dressed it: `#00123`, `1,234` or `Participant 123`. */
export function idKey(id: string): string {
  return id
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^(?:[#']|participant\s+(?=\d+$))/, "")
    .replace(/^\d{1,3}([,. ]\d{3})+$/, (grouped) => grouped.replace(/\D/g, ""))
    .replace(/^0*(\d+)(?:[.,]0+)?$/, "$1");
}

/** A name for a file that is safe on every system, and differs for different ids. */
export function fileNameOf(id: string): string {
  const escaped = (text: string): string => `~${text.codePointAt(0)?.toString(16)}~`;
  return idKey(id)
    .replace(/[^a-z0-9@._-]|^[.-]|\.$/gu, escaped)
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/, "$1~");
}
