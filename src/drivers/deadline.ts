/** Settles as `work` does, or as `onLate` does after `ms`. The work itself is not stopped. */
export async function withDeadline<T>(work: Promise<T>, ms: number, onLate: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  try {
    return await Promise.race([work, late.then(onLate)]);
  } finally {
    clearTimeout(timer);
  }
}

/** The result of `work`, or undefined when it fails or is late. */
export const ifInTime = <T>(work: Promise<T>, ms: number): Promise<T | undefined> =>
  withDeadline<T | undefined>(work, ms, () => undefined).catch(() => undefined);
