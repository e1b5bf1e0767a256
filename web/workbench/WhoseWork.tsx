// A file or a link names a student. Only the person at the keyboard can say whether that is them.
import type { Enrolment } from "../../kit/variants/enrolment.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { enrol, isForThisSite, useEnrolment } from "../work/enrolment.ts";

interface Props {
  named: readonly Enrolment[];
  /** The student has answered, and is enrolled as they said. */
  onTake(): void;
  onClose(): void;
}

export function WhoseWork({ named, onTake, onClose }: Props) {
  const own = useEnrolment();
  const shown = ({ student, seed }: Enrolment): string =>
    own && own.seed !== seed ? `${student} (seed ${seed})` : student;
  function takeAs(enrolment: Enrolment): void {
    enrol(enrolment);
    onTake();
  }
  return (
    <Dialog title="Whose work is this?" onClose={onClose}>
      <p>
        It was written for the variant of <b>{named.map(shown).join(", ")}</b>.{" "}
        {own ? `This browser has the id ${own.student}.` : "This browser has no id yet."} Staff mark
        you on your own variant, and code for another may fail it.
      </p>
      <div className="button-row">
        <Button onClick={onTake}>
          {own ? `Take the code, and stay ${own.student}` : "Take the code, without the id"}
        </Button>
        {named.filter(isForThisSite).map((each) => (
          <Button key={`${each.student} ${each.seed}`} onClick={() => takeAs(each)}>
            I am {shown(each)}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
