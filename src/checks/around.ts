// The nearest element of a kind around a node, for the kinds that several checks ask about.
import { nearest } from '../facts/dom.js';
import { isCell, isControl, isHeading, isLandmark } from '../facts/roles.js';

export const controlAround = nearest(isControl);
export const headingAround = nearest(isHeading);
export const landmarkAround = nearest(isLandmark);
export const cellAround = nearest(isCell);
export const ariaHiddenAround = nearest(({ attrs }) => attrs['aria-hidden'] === 'true');
export const inertAround = nearest(({ attrs }) => 'inert' in attrs);
