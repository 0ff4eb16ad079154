export { describeAnimations, keptAnimations } from './time/animations.js';
export { lookAgain, startWatching, watchElement, watchedElements } from './time/watching.js';

export function videoPlaying(video: Element): { seconds: number | null } | null {
  if (!(video instanceof HTMLVideoElement) || video.paused || video.videoWidth === 0) return null;
  return { seconds: Number.isFinite(video.duration) ? Math.round(video.duration * 10) / 10 : null };
}
