// The parts of the system in one cycle, and the words that move between them.
import type { ReactNode } from "react";
import { count, plural } from "../../../base/format.ts";
import type { Exchange } from "../../../kit/soc/profile.ts";
import { type Moment, STAGES } from "../../../kit/traces/soc/moment.ts";
import { instructionAt } from "./code.tsx";
import type { Subject } from "./useSubject.ts";

const FIRST_REGISTER = 0x8000_0000;
const DEVICES = ["timer", "UART", "DMA engine", "pipe"];
const LINK_NAMES = { idle: "Link", dma: "DMA engine", pipe: "Pipe" };

export const hex = (value: number): string => `0x${value.toString(16)}`;
const word = (value: number): string => value.toString(16).padStart(8, "0");

export function busSentence({ bus }: Moment): string {
  if (!bus) return "Idle: the caches have what is needed.";
  const { kind, address } = bus;
  if (kind === "fetch") return `Code from ${hex(address)} fills a cache line.`;
  const device = address >= FIRST_REGISTER && DEVICES[(address >> 8) & 3];
  const place = device ? `the ${device}’s register ${hex(address)}` : hex(address);
  return kind === "store"
    ? `${word(bus.word ?? 0)} goes to ${place}.`
    : `${word(bus.word ?? 0)} comes from ${place}.`;
}

export function linkSentence({ link, orders, wordsLeft: [out, back] }: Moment): string {
  if (link === "idle") return "Idle.";
  if (link === "pipe") return "The processor moves each word.";
  return `${plural(out, "word")} to send, ${count(back)} to store, and ${plural(orders, "order")} queued.`;
}

export function acceleratorSentence(
  { inside }: Moment,
  cycle: number,
  exchange?: Exchange,
): string {
  if (!exchange) return "Idle.";
  const { kernel = "", start, end } = exchange;
  return `${kernel}, cycle ${count(cycle - start + 1)} of ${count(end - start)}. ${inside ? `${inside}.` : ""}`;
}

function Part({ name, isBusy, children }: { name: string; isBusy: boolean; children: ReactNode }) {
  return (
    <section className={isBusy ? "soc-part busy" : "soc-part"} aria-label={name}>
      <h2 className="heading">{name}</h2>
      {children}
    </section>
  );
}

function Stream({ arrow, value }: { arrow: string; value?: number }) {
  return (
    <span className={value === undefined ? "muted" : "public"}>
      <b>{arrow}</b> {value === undefined ? "········" : word(value)}
    </span>
  );
}

interface Props {
  subject: Subject;
  moment: Moment;
  cycle: number;
  exchange?: Exchange;
  /** While the cursor's own cycle is being simulated, the last one holds its place. */
  isEarlier: boolean;
}

export function Machine({ subject, moment, cycle, exchange, isEarlier }: Props) {
  const hasAccelerator = Boolean(subject.partition.accelerators?.length);
  return (
    <div className="soc-machine" aria-busy={isEarlier}>
      <Part name="Processor" isBusy={moment.retires}>
        <ol className="soc-stages">
          {STAGES.map((stage, at) => {
            const pc = moment.stages[at] ?? null;
            return (
              <li key={stage}>
                <span className="caption">{stage}</span>
                <code className={pc === null ? "muted" : undefined}>
                  {pc === null ? "bubble" : instructionAt(subject, pc)}
                </code>
              </li>
            );
          })}
        </ol>
      </Part>
      <Part name="Bus" isBusy={Boolean(moment.bus)}>
        <p>{busSentence(moment)}</p>
      </Part>
      <Part name={LINK_NAMES[moment.link]} isBusy={moment.link !== "idle"}>
        <p>{linkSentence(moment)}</p>
      </Part>
      <div className="soc-streams mono">
        <Stream arrow="→" value={moment.out} />
        <Stream arrow="←" value={moment.back} />
      </div>
      <Part name="Accelerator" isBusy={Boolean(exchange)}>
        <p>{hasAccelerator ? acceleratorSentence(moment, cycle, exchange) : "There is none."}</p>
      </Part>
    </div>
  );
}
