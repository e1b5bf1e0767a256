interface Props<Value> {
  label: string;
  value: Value;
  options: readonly Value[];
  onChange: NoInfer<(value: Value) => void>;
}

/** One of several options that name themselves. */
export function Select<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}
