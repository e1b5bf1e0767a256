import rehypeKatex from "rehype-katex";
import rehypeStringify from "rehype-stringify";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";

const markdown = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(remarkMath)
  .use(remarkRehype)
  .use(rehypeKatex)
  .use(rehypeStringify);

export const toHtml = (text: string): string => String(markdown.processSync(text));

/** The address of each image, as a page would ask for it. */
export const imagesIn = (text: string): string[] =>
  [...toHtml(text).matchAll(/<img src="([^"]*)"/g)].map(([, address = ""]) => address);
