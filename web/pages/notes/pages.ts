import { CHAPTERS, WEEKS } from "../../../kit/lab/contents.ts";

export interface NotePage {
  id: string;
  /** Above the title: "Chapter 3". */
  label: string;
  title: string;
}

const GLOSSARY: NotePage = { id: "glossary", label: "Reference", title: "Glossary" };

export const CHAPTER_PAGES: readonly NotePage[] = CHAPTERS.map((chapter, at) => ({
  ...chapter,
  label: `Chapter ${at + 1}`,
}));

export const BOOK_PAGES: readonly NotePage[] = [...CHAPTER_PAGES, GLOSSARY];

export const WEEK_PAGES: readonly NotePage[] = WEEKS.map(({ week, title }) => ({
  id: `week-${week}`,
  label: `Week ${week}`,
  title,
}));

export const pageNamed = (name: string): NotePage | undefined =>
  [...BOOK_PAGES, ...WEEK_PAGES].find(({ id }) => id === name);
