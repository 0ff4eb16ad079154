// A document that may not run scripts, as under the policy `sandbox`, fires no timer in our world either.
// Its promises still settle, so an animation of nothing can keep the time.

export function mendTimers(): void {
  if (!matchMedia('(scripting: none)').matches) return;
  const pending = new Set<number>();
  let lastId = 0;
  const start = (callback: () => void, ms = 0): number => {
    const id = ++lastId;
    const clock = new Animation(new KeyframeEffect(null, null, Math.max(ms, 1)));
    pending.add(id);
    clock.play();
    void clock.finished.then(() => pending.delete(id) && callback());
    return id;
  };
  Object.assign(globalThis, {
    setTimeout: start,
    requestAnimationFrame: start,
    clearTimeout: (id: number) => pending.delete(id),
  });
}
