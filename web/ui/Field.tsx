import { type ReactNode, useId } from "react";

export interface FieldState {
  text: string;
  error?: string;
  onChange(text: string): void;
}

interface Props {
  label: ReactNode;
  field: FieldState;
  narrow?: boolean;
  placeholder?: string;
}

export function Field({ label, field: { text, error, onChange }, narrow, placeholder }: Props) {
  const id = useId();
  return (
    <div className={narrow ? "control field narrow" : "control field"}>
      <label htmlFor={id} className="muted">
        {label}
      </label>
      <input
        id={id}
        value={text}
        placeholder={placeholder}
        spellCheck={false}
        autoComplete="off"
        autoCapitalize="off"
        aria-invalid={Boolean(error)}
        aria-describedby={error && `${id}-error`}
        onChange={(event) => onChange(event.target.value)}
      />
      {error && (
        <p id={`${id}-error`} className="field-error" role="alert">
          ✕ {error}
        </p>
      )}
    </div>
  );
}
