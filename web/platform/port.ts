import type { Port } from "../../base/workers/connection.ts";

interface MessageTarget {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
}

export function portOf(target: MessageTarget): Port {
  return {
    post: (message) => target.postMessage(message),
    listen: (receive) => target.addEventListener("message", (event) => receive(event.data)),
  };
}
