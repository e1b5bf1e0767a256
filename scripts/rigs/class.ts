// An invented class, for the tests and the benchmark.
import { strToU8, zipSync } from "fflate";
import type { SavedFile } from "../../base/sheet.ts";
import type { Job, Marks } from "../../kit/class/marks/marker.ts";
import type { Shelf } from "../../kit/class/shelf.ts";
import type { Upload } from "../../kit/class/uploads/uploads.ts";

type Contents = Record<string, string | Uint8Array>;

const bytesOf = (content: string | Uint8Array): Uint8Array<ArrayBuffer> =>
  new Uint8Array(typeof content === "string" ? strToU8(content) : content);

export const saved = (content: string | Uint8Array, name = "book.csv"): SavedFile => ({
  name,
  bytes: bytesOf(content),
});

export const zipOf = (files: Contents): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, each]) => [path, bytesOf(each)])));

export const uploadsOf = (files: Contents): Upload[] =>
  Object.entries(files).map(([path, content]) => ({
    path,
    size: bytesOf(content).length,
    read: async () => bytesOf(content),
  }));

export function memoryShelf(): Shelf & { text(path: string): string } {
  const files = new Map<string, Uint8Array>();
  return {
    read: async (path) => files.get(path),
    write: async (path, content) => void files.set(path, bytesOf(content)),
    async prune(folder, kept) {
      for (const path of files.keys())
        if (path.startsWith(`${folder}/`) && !kept.has(path)) files.delete(path);
    },
    text: (path) => new TextDecoder().decode(files.get(path)),
  };
}

/** Students 101, 102 and so on, as Canvas exports them. The lab is out of 20. */
export function canvasBook(size: number, cells: Record<number, string> = {}): string {
  const rows = Array.from({ length: size }, (_, at) => {
    const id = 101 + at;
    return `"Student, ${id}",${id},00${id}7,login${id},A,9.50,${cells[id] ?? ""},9.50`;
  });
  return [
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 3 Montgomery (12),Final Score",
    ",,,,,,Manual Posting,",
    "    Points Possible,,,,,10.00,20.00,(read only)",
    ...rows,
    "",
  ].join("\r\n");
}

/** What `canvasBook` comes back as, with these students' grades. */
export function canvasImport(grades: Record<number, string>): string {
  const rows = Object.entries(grades).map(
    ([id, grade]) => `"Student, ${id}",${id},00${id}7,login${id},A,${grade}`,
  );
  const titles = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 Montgomery (12)";
  return [titles, ...rows, ""].join("\r\n");
}

/** A design for a lab that `standInMarker` gives `score`, if it is marked as that student's variant. */
export const designOf = (top: string, score: number, student = "nobody"): string =>
  `module ${top};\n// scores ${score} for ${student}\nendmodule\n`;

/** For tests of all that lies around the checks. It reads the marks that `designOf` wrote. */
export const standInMarker = () => ({
  async mark({ lab, files }: Job): Promise<Marks> {
    const said = new RegExp(`module ${lab.top};\\s+// scores (\\d+) for (\\S+)`);
    const [, score, student] = said.exec(Object.values(files).join()) ?? [];
    const points = student === (lab.enrolment?.student ?? "nobody") ? Number(score) : 0;
    const check = { name: "All", passed: points === 100, points, max_points: 100, message: "" };
    return { checks: [check], output: "" };
  },
  stop(): void {},
});
