// The ten-minute tour: a few scenes of the explorers. Its bar takes the place of the site's links.
import { type Changes, changeParameters, linkTo } from "../site/address.ts";
import { Button } from "../ui/Button.tsx";

const STOPS: readonly { path: string; opens?: Changes; task: string }[] = [
  {
    path: "/lwe",
    opens: { scene: 3 },
    task: "Equations give a secret away, until they are a little wrong. Press End, then turn the noise on.",
  },
  {
    path: "/lwe",
    opens: { scene: 4 },
    task: "Whoever has the secret can still get a bit through that noise. Step with the arrow keys.",
  },
  {
    path: "/kem",
    task: "ML-KEM sends 256 such bits, and two strangers end with one key. Press Play.",
  },
  {
    path: "/ntt",
    task: "Much of the work is multiplying. This circuit does it fast: each step is a clock cycle.",
  },
  {
    path: "/keccak",
    opens: { scene: 3 },
    task: "Most of the rest is hashing. Press Play, and watch one flipped bit spread.",
  },
  {
    path: "/uart",
    opens: { scene: 3 },
    task: "Now put it on a board. Zoom in until you find the computing between the transfers.",
  },
  {
    path: "/labs/start",
    task: "In the labs you build each part yourself. Press Run to see a check explain a failure.",
  },
];

export function tourLink(stop = 1): string {
  const { path = "/", opens } = STOPS[stop - 1] ?? {};
  return linkTo(path, { ...opens, tour: stop });
}

export const isTourStop = (stop: number): boolean => Boolean(STOPS[stop - 1]);

export function Tour({ stop }: { stop: number }) {
  const isLast = stop === STOPS.length;
  return (
    <nav className="tour" aria-label="Tour">
      <p aria-live="polite">
        <b>
          Tour {stop} of {STOPS.length}.
        </b>{" "}
        {STOPS[stop - 1]?.task}
      </p>
      {stop > 1 && (
        <a className="button" href={tourLink(stop - 1)}>
          Back
        </a>
      )}
      <a className="button primary" href={isLast ? "#/labs" : tourLink(stop + 1)}>
        {isLast ? "See all labs" : "Next stop"}
      </a>
      <Button look="quiet" onClick={() => changeParameters({ tour: undefined })}>
        Leave
      </Button>
    </nav>
  );
}
