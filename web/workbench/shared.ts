// A help link: code, seed, check and cycle, all in the address, so that no server holds them.
import { useMemo } from "react";
import type { Files } from "../../kit/labs/lab.ts";
import { packFiles, unpackFiles } from "../../kit/labs/link.ts";
import { address, linkTo } from "../address.ts";
import { useStore } from "../store.ts";

export interface Moment {
  seed?: string;
  check?: number;
  cycle?: number;
}

export interface Shared extends Moment {
  code: string;
  files: Files;
}

export function helpLink(files: Files, moment: Moment): string {
  const { path, parameters } = address.get();
  return new URL(
    linkTo(path, { top: parameters.top, ...moment, code: packFiles(files) }),
    location.href,
  ).href;
}

const whole = (text = ""): number | undefined =>
  /^\d{1,9}$/.test(text) ? Number(text) : undefined;

export function useShared(): { shared?: Shared; error?: Error } {
  const { code, seed, check, cycle } = useStore(address).parameters;
  return useMemo(() => {
    if (code === undefined) return {};
    try {
      return {
        shared: {
          code,
          files: unpackFiles(code),
          seed: seed?.slice(0, 100),
          check: whole(check),
          cycle: whole(cycle),
        },
      };
    } catch (error) {
      return { error: error as Error };
    }
  }, [code, seed, check, cycle]);
}
