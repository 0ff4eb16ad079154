// What the name of an artifact says about the screen that it shows.

const ISO_TIME = /[-_. ]\d{4}-?\d\d-?\d\d(?:[T_ -]\d\d[-:_]?\d\d(?:[-:_]?\d\d)?(?:[-.]\d{1,6})?Z?)?$/;
const NUMERIC_TIME = /[-_. ]\d{5,}$/;
/** What follows the number is the step's own title or time. */
const NAMED_STEP = /(?:(?:^|[-_. ])(?:step|Step|STEP)|(?<=[a-z])Step)[-_. ]?0*(\d{1,2})(?!\d).*$/s;
/** A viewport width, as in `cart-1280`. uxray adds a counter when two pages share a name. */
const WIDTH = /[-_. ][1-9]\d{2,3}(?:x\d+)?(?:-\d+)?$/;
const BARE_STEP = /[-_. ]0*(\d{1,2})$/;

export const withoutTime = (name: string): string => name.replace(NUMERIC_TIME, '').replace(ISO_TIME, '');

/** `signup-step-2-1780000000500` and `signup-2-375` are both step 2 of the flow `signup`. */
export function placeInFlow(screen: string): { flow: string; step: number | undefined } {
  const named = NAMED_STEP.exec(screen);
  const name = withoutTime(screen.slice(0, named?.index)).replace(WIDTH, '');
  const step = named ?? BARE_STEP.exec(name);
  const flow = named ? name : withoutTime(name.slice(0, step?.index));
  return { flow: flow || (named ? 'step' : screen), step: step ? Number(step[1]) : undefined };
}
