import sections from "virtual:note-sections";
import { linkTo } from "../../site/address.ts";
import { plural } from "../../ui/format.ts";
import { pageNamed } from "./pages.ts";
import { searcher, snippetOf } from "./search.ts";
import { slugOf } from "./sections.ts";

const titleOf = (page: string): string => pageNamed(page)?.title ?? page;
const search = searcher(sections, titleOf);

export default function Results({ query }: { query: string }) {
  const hits = search(query);
  return (
    <section className="note" aria-label="Search results">
      <h1>Search</h1>
      <p className="muted" role="status">
        {hits.length
          ? `Showing ${plural(hits.length, "section")} for “${query}”, best first.`
          : `No section has “${query}”. Try fewer words.`}
      </p>
      <ol className="note-hits">
        {hits.map((hit) => (
          <li key={`${hit.page} ${hit.heading}`}>
            <a href={linkTo(`/notes/${hit.page}`, { at: slugOf(hit.heading) || undefined })}>
              {hit.heading || titleOf(hit.page)}
            </a>{" "}
            <span className="note-label">
              {pageNamed(hit.page)?.label} · {titleOf(hit.page)}
            </span>
            <p>
              {snippetOf(hit).map(({ text, isMatch }, at) =>
                isMatch ? <mark key={at}>{text}</mark> : text,
              )}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
