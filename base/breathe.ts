const SLICE_MILLISECONDS = 12;
let sliceBegan = 0;

/** Await this often in long work: it lets the page draw now and then, and stops if asked to. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  if (performance.now() - sliceBegan > SLICE_MILLISECONDS) {
    // A message, because timers are slowed in nested use and in hidden tabs.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    sliceBegan = performance.now();
  }
  signal?.throwIfAborted();
}
