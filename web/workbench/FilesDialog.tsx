import { omit } from "es-toolkit";
import { useState } from "react";
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { checkSourceSize } from "../../kit/design/source-size.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { readFile } from "./read-file.ts";
import type { WorkState } from "./useWork.ts";

const MAX_FILES = 30;
const MAX_FILE_MEGABYTES = 1;

async function readAll(files: File[]): Promise<Files> {
  const reading = files.map(async (file) => [file.name, await readFile(file, MAX_FILE_MEGABYTES)]);
  return Object.fromEntries(await Promise.all(reading));
}

export function FilesDialog({
  work,
  onShow,
  onClose,
}: {
  work: WorkState;
  onShow(name: string): void;
  onClose(): void;
}) {
  const [name, setName] = useState("");
  const [error, setError] = useState<Error>();
  const names = Object.keys(work.files);
  const example = `helper.${/\.(py|cpp)$/.exec(names[0] ?? "")?.[1] ?? "sv"}`;

  async function add(read: () => Promise<Files>): Promise<void> {
    try {
      const added = await read();
      const files = { ...work.current().files, ...added };
      if (Object.keys(files).length > MAX_FILES)
        throw new InputError(`The limit is ${MAX_FILES} files`);
      checkSourceSize(files);
      work.replace(files, "Before adding files");
      onShow(Object.keys(added)[0] ?? "");
      onClose();
    } catch (caught) {
      setError(caught as Error);
    }
  }

  async function blank(): Promise<Files> {
    if (!/^\w[\w.-]{0,60}\.\w+$/.test(name.trim()))
      throw new InputError(`Give it a plain name with an ending, such as ${example}`);
    if (names.includes(name.trim())) throw new InputError(`There is already a file named ${name}`);
    return { [name.trim()]: "" };
  }

  return (
    <Dialog title="Files" onClose={onClose}>
      <ul className="file-list">
        {names.map((each) => (
          <li key={each} className="button-row">
            <code>{each}</code>
            <Button
              look="quiet"
              aria-label={`Download ${each}`}
              onClick={() => download(each, work.files[each] ?? "")}
            >
              Download
            </Button>
            <Button
              look="quiet"
              aria-label={`Delete ${each}`}
              disabled={names.length < 2}
              onClick={() => work.replace(omit(work.files, [each]), `Before deleting ${each}`)}
            >
              Delete
            </Button>
          </li>
        ))}
      </ul>
      <form
        className="button-row"
        onSubmit={(event) => {
          event.preventDefault();
          void add(blank);
        }}
      >
        <Field label="New file" field={{ text: name, onChange: setName }} placeholder={example} />
        <Button type="submit">Add</Button>
        <FileButton label="Open from disk" multiple onOpen={(files) => add(() => readAll(files))} />
      </form>
      <Failure error={error} />
      <p className="caption">A file that is deleted or replaced stays in the history.</p>
    </Dialog>
  );
}
