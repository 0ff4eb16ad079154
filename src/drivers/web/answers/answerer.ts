import type { SavePicture } from '../../../core/evidence.js';
import type { AnswerOf, ParamsOf, RequestKind } from '../../../core/requests.js';
import type { Step } from '../../../core/run.js';
import type { LiveSnapshot } from '../snapshot.js';
import type { Tab } from '../tab.js';

/** A function per kind of request. `undefined` leaves the request unanswered. */
export type Answerers<Kinds extends RequestKind = RequestKind> = {
  [K in Kinds]: (params: ParamsOf<K>) => Promise<AnswerOf<K> | undefined>;
};

/** Makes the answerers of one subject for a step whose page is open. */
export type AnswererFactory<Kinds extends RequestKind> = (tab: Tab, live: LiveSnapshot) => Answerers<Kinds>;

/** The same for a probe, which may also store pictures beside those of its step. */
export type ProbeFactory<Kinds extends RequestKind> = (
  tab: Tab,
  live: LiveSnapshot,
  shelf: { step: Step; save: SavePicture },
) => Answerers<Kinds>;
