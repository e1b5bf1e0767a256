import { LEDS } from "../../../kit/design/boards.ts";
import { type Store, useStore } from "../../site/store.ts";

/** The simulated top level's `led` pins, with LD0 on the right as on the boards. */
export function Leds({ leds }: { leds: Store<number> }) {
  const levels = useStore(leds);
  const lamps = LEDS.map((name, at) => ({ name, at, isLit: Boolean((levels >> at) & 1) }));
  return (
    <ul className="leds" aria-label="The virtual board’s LEDs">
      {lamps.toReversed().map(({ name, at, isLit }) => (
        <li key={name} data-lit={isLit}>
          <span className="lamp" role="img" aria-label={isLit ? "lit" : "dark"} />
          <b>LD{at}</b> {name}
        </li>
      ))}
    </ul>
  );
}
