import { excerpt } from "../../base/text.ts";
import { Button } from "../ui/Button.tsx";
import type { Async } from "../ui/useAsync.ts";
import type { Page } from "./page.ts";
import type { Parts, Shown, View } from "./view.ts";

/**
 * For a picture that a slider or a click in it changes, and which must not flicker or lose the focus.
 * The earlier view holds its place until the next is ready, and the frame hides it if that takes long.
 */
export function steadyView<T>(
  { value, earlier }: Async<T>,
  draw: (result: T) => View | undefined,
): View | undefined {
  if (value !== undefined) return draw(value);
  const view = earlier === undefined ? undefined : draw(earlier);
  return view && { ...view, isEarlier: true };
}

function Refusals({ page }: { page: Page }) {
  const refusals = [...page.refusals];
  const restore = (): void =>
    page.set(Object.fromEntries(refusals.map(([name]) => [name, undefined])));
  return (
    <div className="refusals">
      <p>There is no result, because an input was refused.</p>
      {refusals.map(([name, reason]) => (
        <p key={name} className="wrong" role="alert">
          ✕ The input <code>{name}</code> is “{excerpt(page.text(name) ?? "")}”. {reason}
        </p>
      ))}
      <Button onClick={restore}>Use the example instead</Button>
    </div>
  );
}

export function shownOf(page: Page, { view, verdict, status }: Parts): Shown {
  const form = view?.form;
  if (page.refusals.size > 0) return { refusals: <Refusals page={page} />, form };
  return { view, verdict, status, form };
}
