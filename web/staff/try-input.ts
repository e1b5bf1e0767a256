import { InputError } from "../../base/errors.ts";

/** Bad input as a value, to show beside the form. */
export function tryInput<T>(read: () => T): { value?: T; error?: Error } {
  try {
    return { value: read() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { error };
  }
}
