import { CHAPTER_PAGES, type NotePage, WEEK_PAGES } from "./pages.ts";

export function PageList({ pages, current }: { pages: readonly NotePage[]; current?: string }) {
  return (
    <ol>
      {pages.map(({ id, title }) => (
        <li key={id}>
          <a href={`#/notes/${id}`} aria-current={id === current ? "page" : undefined}>
            {title}
          </a>
        </li>
      ))}
    </ol>
  );
}

/** `missing` is a page that was asked for and is not there. */
export function Contents({ missing }: { missing: string }) {
  return (
    <article className="note">
      <h1>Course notes</h1>
      {missing && (
        <p className="wrong" role="alert">
          ✕ The notes have no page <code>{missing}</code>.
        </p>
      )}
      <p>
        A short book on post-quantum cryptography in hardware, for a reader who knows Verilog and no
        lattices. Each chapter starts with an example to do by hand, so keep a pencil near. When it
        asks you to predict, commit to an answer before you look: a wrong guess teaches the most.
      </p>
      <p>
        The figures are live. Step through them, change their inputs, and follow each into its
        explorer. <a href="#/notes/why-post-quantum">Start with chapter 1.</a>
      </p>
      <div className="note-contents">
        <section>
          <h2>Chapters</h2>
          <PageList pages={CHAPTER_PAGES} />
        </section>
        <section>
          <h2>Lectures, by week</h2>
          <PageList pages={WEEK_PAGES} />
        </section>
      </div>
    </article>
  );
}
