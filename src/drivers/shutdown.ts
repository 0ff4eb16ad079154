// Child processes must not outlive uxray, however it ends.
import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanups = new Set<() => void>();

function stopListening(): void {
  process.off('exit', runCleanups);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function runCleanups(): void {
  for (const cleanup of cleanups) cleanup();
  cleanups.clear();
}

function onSignal(signal: (typeof SIGNALS)[number]): void {
  runCleanups();
  // Unlike death by signal, an exit runs the hook with which Playwright removes its browser and profile.
  if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
  // A program that embeds uxray and listens too decides for itself when to end.
  stopListening();
}

/** Until the returned function is called, a signal ends the process in good order, after `cleanup`. */
export function guardShutdown(cleanup?: () => void): () => void {
  const entry = () => cleanup?.();
  if (cleanups.size === 0) {
    process.on('exit', runCleanups);
    for (const signal of SIGNALS) process.on(signal, onSignal);
  }
  cleanups.add(entry);
  return () => {
    cleanups.delete(entry);
    if (cleanups.size === 0) stopListening();
  };
}
