export type { ImageChange } from '../../core/image-change.js';
export { type Remark, remarksOn } from './aria-changes.js';
export { diffImages } from './diff-images.js';
export { differs } from './differs.js';
export { withOutlines } from './outline.js';
