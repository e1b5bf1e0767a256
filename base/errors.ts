// The two ways in which pqlab stops without a result.

/** Input that cannot be used. The message names the cause, and is shown as it is. */
export class InputError extends Error {}

/**
 * A clock or a crash ended a run. That says nothing of the work, since another machine might have
 * finished, so it is never shown, stored or exported as a mark.
 */
export class NotGraded extends Error {}

/** Any other error that ends a run is a failure of ours. Of a traceback, the last line is kept. */
export function asNotGraded(error: unknown): NotGraded {
  if (error instanceof NotGraded) return error;
  const message = error instanceof Error ? error.message : String(error);
  const last = message.trim().split("\n").at(-1)?.slice(0, 300);
  return new NotGraded(`pqlab could not finish: ${last}`, { cause: error });
}
