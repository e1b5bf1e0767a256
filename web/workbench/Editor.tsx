import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { verilog } from "@codemirror/legacy-modes/mode/verilog";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import {
  EditorView,
  type EditorViewConfig,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Diagnostic, Place } from "../../base/diagnostic.ts";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--public)", fontWeight: "600" },
  { tag: [tags.number, tags.bool], color: "var(--noise)" },
  { tag: tags.meta, color: "var(--secret)" },
  { tag: tags.string, color: "var(--message)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

const LOOK = EditorView.theme({
  "&": { height: "100%", fontSize: "13px", color: "var(--ink)" },
  "&.cm-focused": {
    outline: "2px solid var(--public)",
    outlineOffset: "-1px",
    borderRadius: "6px",
  },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--page)", color: "var(--muted)", border: "none" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--ink) 4%, transparent)" },
  ".cm-tooltip, .cm-panels": { background: "var(--panel)", color: "var(--ink)" },
  ".cm-textfield, .cm-button": { background: "var(--page)", fontSize: "13px" },
});

function languageOf(name: string) {
  if (/\.py$/i.test(name)) return [python(), indentUnit.of("    ")];
  return StreamLanguage.define(/\.(c|cc|cpp|h|hpp)$/i.test(name) ? cpp : verilog);
}

/** Marks a change that came from outside, such as Reset or another tab. */
const outside = Annotation.define<boolean>();

interface Props {
  name: string;
  text: string;
  isReadOnly: boolean;
  marks: readonly Diagnostic[];
  /** The caret goes to its line whenever it changes. */
  place?: Partial<Place>;
  onChange(text: string): void;
  onRun(): void;
}

export function Editor({ name, text, isReadOnly, marks, place, onChange, onRun }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  /** Each file as it was left, with its undo, caret and scroll. */
  const left = useRef(new Map<string, Pick<EditorViewConfig, "state" | "scrollTo">>());
  const key = `${isReadOnly} ${name}`;
  const firstText = useEffectEvent(() => text);
  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);

  useLayoutEffect(() => {
    const runKey = {
      key: "Mod-Enter",
      run() {
        run();
        return true;
      },
    };
    const fresh = {
      doc: firstText(),
      extensions: [
        [lineNumbers(), highlightActiveLine(), history(), bracketMatching(), indentOnInput()],
        [
          languageOf(name),
          EditorState.readOnly.of(isReadOnly),
          syntaxHighlighting(COLOURS),
          LOOK,
          EditorView.lineWrapping,
        ],
        keymap.of([runKey, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.contentAttributes.of({
          tabindex: "0",
          "aria-label": `${name}. Press Escape and then Tab to leave.`,
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((t) => t.annotation(outside)))
            changed(state.doc.toString());
        }),
      ],
    };
    const editor = new EditorView({
      parent: holder.current ?? undefined,
      ...(left.current.get(key) ?? fresh),
    });
    view.current = editor;
    return () => {
      left.current.set(key, { state: editor.state, scrollTo: editor.scrollSnapshot() });
      editor.destroy();
    };
  }, [key, name, isReadOnly]);

  // A layout effect, since a plain one could run after a later keystroke, and would then undo it.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      annotations: outside.of(true),
    });
  }, [key, text]);

  const marked = JSON.stringify({ name, marks });
  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const underlines = (JSON.parse(marked).marks as Diagnostic[]).flatMap(
      ({ line, severity, message }) => {
        if (!line) return [];
        const { to, text: code } = doc.line(Math.min(line, doc.lines));
        return { from: to - code.trimStart().length, to, severity, message };
      },
    );
    editor.dispatch(setDiagnostics(editor.state, underlines));
  }, [marked]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !place?.line) return;
    const { from } = editor.state.doc.line(Math.min(place.line, editor.state.doc.lines));
    editor.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    editor.focus();
  }, [place]);

  return <div ref={holder} className="editor" />;
}
