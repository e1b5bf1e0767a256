import { type ReactNode, useEffect, useId, useRef } from "react";
import { Button } from "./Button.tsx";

/** A modal box, open for as long as it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="dialog" aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <Button onClick={() => dialog.current?.close()}>Close</Button>
      </header>
      {children}
    </dialog>
  );
}
