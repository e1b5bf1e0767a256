import { CHAPTERS } from "../../../kit/lab/contents.ts";

export function Reading({ chapters }: { chapters: readonly string[] }) {
  if (!chapters.length) return null;
  return (
    <p className="reading">
      Read first:{" "}
      {chapters.map((id, at) => (
        <span key={id}>
          {at > 0 && " · "}
          <a href={`#/notes/${id}`}>{CHAPTERS.find((each) => each.id === id)?.title ?? id}</a>
        </span>
      ))}
    </p>
  );
}
