import { watchCauses } from './observe-causes.js';

watchCauses();
