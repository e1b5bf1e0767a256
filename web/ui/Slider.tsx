import { useId } from "react";

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  /** The value in words. */
  shown?: string;
  wide?: boolean;
  onChange(value: number): void;
}

export function Slider({
  label,
  value,
  min,
  max,
  step = 1,
  shown = String(value),
  wide,
  onChange,
}: Props) {
  const id = useId();
  return (
    <div className="control slider">
      <label htmlFor={id} className="muted">
        {label}
      </label>
      <input
        id={id}
        type="range"
        style={wide ? { width: 210 } : undefined}
        aria-valuetext={shown}
        value={value}
        min={min}
        max={max}
        step={step}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <span className="mono slider-value">{shown}</span>
    </div>
  );
}
