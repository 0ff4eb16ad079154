export { differs } from './differs.js';
