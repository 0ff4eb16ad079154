// Runs in the page's own world, inside a function that supplies `provide`, so it leaves no global behind.
import { readChart } from './charts/read.js';

declare const provide: (reader: typeof readChart) => void;

provide(readChart);
