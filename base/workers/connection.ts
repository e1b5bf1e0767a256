import { createBirpc } from "birpc";

/** One end of a link that carries JSON-like messages. */
export interface Port {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

/** A web worker, a thread or a process, seen from the side that started it. */
export interface WorkerHandle extends Port {
  onDeath(report: (cause: Error) => void): void;
  kill(): void;
}

type Promised<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

function link<Remote extends object>(port: Port, local: object) {
  return createBirpc<Remote, object>(local, {
    post: (message) => port.post(message),
    on: (receive) => port.listen(receive),
    // Callers set their own deadlines, and end the worker when one passes.
    timeout: -1,
  });
}

/** In a worker: answers calls to `local`, and returns the functions of the other side. */
export function serve<Host extends object>(port: Port, local: object): Promised<Host> {
  return link<Host>(port, local) as Promised<Host>;
}

export interface Connection<Api> {
  readonly api: Promised<Api>;
  readonly ended: boolean;
  /** Kills the worker. Calls that are under way reject with `cause`. */
  end(cause?: Error): void;
}

export function connect<Api extends object>(worker: WorkerHandle, local = {}): Connection<Api> {
  const rpc = link<Api>(worker, local);
  const end = (cause: Error = new Error("the worker was stopped")): void => {
    rpc.$close(cause);
    worker.kill();
  };
  worker.onDeath((cause) => end(new Error(cause.message)));
  return {
    api: rpc as Promised<Api>,
    get ended() {
      return rpc.$closed;
    },
    end,
  };
}
