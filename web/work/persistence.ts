import { Store } from "../site/store.ts";

/** Whether the browser has promised not to delete this site's data. Unknown at first. */
export const isPersistent = new Store<boolean | undefined>(undefined);

async function learn(answer?: Promise<boolean>): Promise<void> {
  const isGranted = await answer?.catch(() => false);
  isPersistent.set(Boolean(isGranted || isPersistent.get()));
}

export const checkPersistence = (): Promise<void> => learn(navigator.storage?.persisted?.());

let hasAsked = false;

/** Once a visit, since Firefox puts the question to the student. */
export function askForPersistence(): void {
  if (hasAsked || isPersistent.get()) return;
  hasAsked = true;
  void learn(navigator.storage?.persist?.());
}
