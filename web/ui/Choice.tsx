import { useId } from "react";

interface Props<Value> {
  label: string;
  /** For options that explain themselves. Screen readers still get the label. */
  hideLabel?: boolean;
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange: NoInfer<(value: Value) => void>;
}

/** One of a few, as a row of radio buttons. */
export function Choice<Value extends string | number>(props: Props<Value>) {
  const { label, hideLabel, value, options, onChange } = props;
  const id = useId();
  return (
    <div className="control" role="radiogroup" aria-labelledby={id}>
      <span id={id} className={hideLabel ? "visually-hidden" : "muted"}>
        {label}
      </span>
      <div className="choice">
        {options.map(([option, text]) => (
          <label key={option}>
            <input
              type="radio"
              name={id}
              checked={option === value}
              onChange={() => onChange(option)}
              // After a click, though not after a key, the arrows go back to the page.
              onClick={({ detail, currentTarget }) => detail > 0 && currentTarget.blur()}
            />
            {text}
          </label>
        ))}
      </div>
    </div>
  );
}
