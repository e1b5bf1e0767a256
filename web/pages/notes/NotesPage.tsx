import "katex/dist/katex.min.css";
import "./notes.css";
import "./print.css";
import { lazy, Suspense, useEffect, useLayoutEffect } from "react";
import { address, changeParameters } from "../../site/address.ts";
import { useStore } from "../../site/store.ts";
import { Button } from "../../ui/Button.tsx";
import { Article, anchorOf, textOf } from "./Article.tsx";
import { Contents, PageList } from "./Contents.tsx";
import { BOOK_PAGES, CHAPTER_PAGES, type NotePage, pageNamed, WEEK_PAGES } from "./pages.ts";
import { preparingToPrint, printWithFigures, usePrintedPictures } from "./printing.ts";

const Results = lazy(() => import("./Results.tsx"));

/** Goes where the reader left this entry of the history, or else to the section `at`, or the top. */
function Scroll({ page, at = "" }: { page: string; at?: string }) {
  useLayoutEffect(() => {
    const main = document.querySelector("main");
    const section = document.getElementById(anchorOf(page, at));
    const left: number | undefined = history.state?.notesTop;
    if (section && left === undefined) {
      section.scrollIntoView();
      section.focus({ preventScroll: true });
    } else main?.scrollTo(0, left ?? 0);

    function remember({ target }: MouseEvent): void {
      if (target instanceof Element && target.closest("a"))
        history.replaceState({ notesTop: main?.scrollTop }, "");
    }
    window.addEventListener("click", remember);
    return () => window.removeEventListener("click", remember);
  }, [page, at]);
  return null;
}

function Neighbours({ page }: { page: NotePage }) {
  const series = WEEK_PAGES.includes(page) ? WEEK_PAGES : BOOK_PAGES;
  const at = series.indexOf(page);
  const before = series[at - 1];
  const after = series[at + 1];
  return (
    <nav className="note-neighbours" aria-label="Previous and next">
      <span>{before && <a href={`#/notes/${before.id}`}>← {before.title}</a>}</span>
      <span>{after && <a href={`#/notes/${after.id}`}>{after.title} →</a>}</span>
    </nav>
  );
}

function Book() {
  // Fetched side by side, and not one after another as each is reached.
  for (const { id } of BOOK_PAGES) void textOf(id);
  return (
    <>
      <div className="note">
        <h1>Post-quantum cryptography in hardware</h1>
        <p>The course notes of pqlab, on one page. The Print button draws every figure first.</p>
        <PageList pages={BOOK_PAGES} />
      </div>
      {BOOK_PAGES.map((page) => (
        <Article key={page.id} page={page} />
      ))}
    </>
  );
}

function Side({ current, query }: { current: string; query: string }) {
  const isPreparing = useStore(preparingToPrint);
  const isWeek = WEEK_PAGES.some(({ id }) => id === current);
  return (
    <nav className="notes-side" aria-label="Notes">
      <input
        type="search"
        aria-label="Search the notes"
        placeholder="Search the notes"
        value={query}
        onChange={({ target }) => changeParameters({ find: target.value || undefined })}
      />
      <div className="notes-tools">
        <a href="#/notes">Contents</a>
        <a href="#/notes/glossary">Glossary</a>
        <a href="#/notes/book">Whole book</a>
        <Button disabled={isPreparing} onClick={printWithFigures}>
          {isPreparing ? "Drawing the figures…" : "Print"}
        </Button>
      </div>
      <details open={!isWeek}>
        <summary>Chapters</summary>
        <PageList pages={CHAPTER_PAGES} current={current} />
      </details>
      <details open={isWeek}>
        <summary>Lectures, by week</summary>
        <PageList pages={WEEK_PAGES} current={current} />
      </details>
    </nav>
  );
}

export default function NotesPage({ rest }: { rest: string }) {
  const { find = "", at } = useStore(address).parameters;
  const page = pageNamed(rest);
  usePrintedPictures();
  useEffect(() => {
    // After the shell has set its own title, which names a printed file.
    queueMicrotask(() => {
      document.title = `${page ? `${page.title} · ` : ""}Notes · pqlab`;
    });
  }, [page]);

  function body() {
    if (find.trim()) return <Results query={find.trim()} />;
    if (rest === "book") return <Book />;
    if (!page) return <Contents missing={rest} />;
    return (
      <>
        <Article page={page} />
        <Neighbours page={page} />
      </>
    );
  }
  return (
    <div className="notes">
      <div className="notes-columns">
        <Side current={rest} query={find} />
        <div className="notes-body">
          <Suspense>
            {body()}
            <Scroll page={find.trim() ? "" : rest} at={at} />
          </Suspense>
        </div>
      </div>
    </div>
  );
}
