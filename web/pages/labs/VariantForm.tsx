// A class's link carries `variant-seed`, which opens this to ask for the student's id.
import { useState } from "react";
import type { Course } from "../../../kit/course/course-file.ts";
import { type Enrolment, enrolmentOf } from "../../../kit/variants/enrolment.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { classSeed, enrol, useEnrolment } from "../../work/enrolment.ts";

interface Props {
  offered: string;
  course: Course | null;
  onClose(): void;
}

export function VariantForm({ offered, course, onClose }: Props) {
  const enrolment = useEnrolment();
  const [student, setStudent] = useState(enrolment?.student ?? "");
  const [seed, setSeed] = useState(course?.variant_seed ?? offered);
  const [error, setError] = useState<Error>();

  function choose(read: () => Enrolment | undefined): void {
    try {
      enrol(read());
      onClose();
    } catch (caught) {
      setError(caught as Error);
    }
  }

  return (
    <Dialog title="Your own variant of each lab" onClose={onClose}>
      <p>
        In some classes each student has their own modulus, sizes, latency or bugs. Type your id as
        the class list has it, since that is the variant that staff will mark. It is kept in this
        browser, and in the files and help links that you make.
      </p>
      <form
        className="button-row"
        onSubmit={(event) => {
          event.preventDefault();
          choose(() => enrolmentOf(student, seed));
        }}
      >
        <Field
          label="Student id"
          placeholder={course?.id_column}
          field={{ text: student, onChange: setStudent }}
        />
        {!course && <Field label="Variant seed" field={{ text: seed, onChange: setSeed }} />}
        <Button type="submit" look="primary">
          Use my variant
        </Button>
      </form>
      <Failure error={error} />
      {(enrolment || classSeed()) && !course && (
        <Button onClick={() => choose(() => undefined)}>Use the standard labs</Button>
      )}
      <p className="caption">Your saved code stays as it is, either way.</p>
    </Dialog>
  );
}
