import { once } from "es-toolkit";
import { use } from "react";
import { plural } from "../../../base/format.ts";
import { address, changeParameters, linkTo } from "../../site/address.ts";
import { useStore } from "../../site/store.ts";
import { Choice } from "../../ui/Choice.tsx";
import { findableSections } from "./findable.ts";
import { type Hit, searcher, snippetOf } from "./search.ts";
import { slugOf } from "./sections.ts";

const MAX_HITS = 20;
const BOOKS = ["all", "notes", "labs", "manual"] as const;

const loadSearch = once(async () => searcher(await findableSections()));

const linkOf = ({ book, path, slug, heading }: Hit): string =>
  // A handout's sections have no addresses.
  linkTo(path, { at: (book !== "Labs" && (slug ?? slugOf(heading))) || undefined });

export default function Results({ query }: { query: string }) {
  const { parameters } = useStore(address);
  const chosen = BOOKS.find((book) => book === parameters.in) ?? "all";
  const all = use(loadSearch())(query);
  const hitsIn = (book: string) =>
    all.filter((hit) => book === "all" || hit.book.toLowerCase() === book);
  const hits = hitsIn(chosen).slice(0, MAX_HITS);
  const where = chosen === "all" ? "" : ` of the ${chosen}`;
  return (
    <section className="note" aria-label="Search results">
      <h1>Search</h1>
      <div className="search-books">
        <Choice
          label="Search in"
          options={BOOKS.map((book) => [book, `${book} (${hitsIn(book).length})`] as const)}
          value={chosen}
          onChange={(book) => changeParameters({ in: book === "all" ? undefined : book })}
        />
      </div>
      <p className="muted" role="status">
        {hits.length
          ? `Showing ${plural(hits.length, "section")}${where} for “${query}”, best first.`
          : `No section${where} has “${query}”. Try other words.`}
      </p>
      <ol className="note-hits">
        {hits.map((hit) => (
          <li key={`${hit.path} ${hit.slug ?? hit.heading}`}>
            <a href={linkOf(hit)}>{hit.heading || hit.title}</a>{" "}
            <span className="note-label">
              {hit.book} · {hit.label} · {hit.title}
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
