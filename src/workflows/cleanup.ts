export type Defer = (undo: () => Promise<unknown>) => void;

/** Runs `work`, then whatever it deferred, last first, whether or not it failed. */
export async function withCleanup<T>(work: (defer: Defer) => Promise<T>): Promise<T> {
  const undos: (() => Promise<unknown>)[] = [];
  try {
    return await work((undo) => undos.unshift(undo));
  } finally {
    // A failed cleanup must not hide the result or the error that came before it.
    for (const undo of undos) await undo().catch(() => {});
  }
}
