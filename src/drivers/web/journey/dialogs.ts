// What a page opens outside its document during a journey: dialogs, pop-ups, downloads and file choosers.
import type { Dialog } from 'playwright-core';
import { memoise } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { addNote, closePopups, type Happening, type Tab } from '../tab.js';

/** A page that opens dialogs in a loop must not fill the memory. */
const MAX_HAPPENINGS = 1000;

export interface DialogAnswer {
  accept: boolean;
  /** For a `prompt`. */
  text?: string;
}

interface Desk {
  answer?: DialogAnswer;
  /** A dialog has taken an answer whose own step is still to come. */
  isAnsweredAhead?: boolean;
  /** The answer's step has been, so nothing is left to settle once a dialog takes it. */
  isStepDone?: boolean;
  uncounted: number;
}

const deskOf = memoise((_tab: Tab): Desk => ({ uncounted: 0 }));

/** Gives the next `alert`, `confirm` or `prompt` its answer, ahead of the `dialog` step that holds it. */
export function answerNextDialog(tab: Tab, answer: DialogAnswer): void {
  Object.assign(deskOf(tab), { answer, isAnsweredAhead: false, isStepDone: false });
}

/** The `dialog` step: its answer has been used already, or else is kept for the next dialog. */
export function settleAnswer(tab: Tab, answer: DialogAnswer): void {
  const desk = deskOf(tab);
  if (desk.isAnsweredAhead) desk.isAnsweredAhead = false;
  else Object.assign(desk, { answer, isStepDone: true });
}

/** Whether an answer still waits for its dialog. At the end of a walk, that dialog never came. */
export const awaitsDialog = (tab: Tab): boolean => deskOf(tab).answer !== undefined;

/** How many dialogs have opened since this was last asked. */
export function takeConfirmations(tab: Tab): number {
  const desk = deskOf(tab);
  const { uncounted } = desk;
  desk.uncounted = 0;
  return uncounted;
}

function record(tab: Tab, kind: Happening['kind'], text = ''): void {
  if (tab.happenings.length < MAX_HAPPENINGS) tab.happenings.push({ kind, ts: Date.now(), text });
}

function answerDialog(tab: Tab, dialog: Dialog): Promise<void> {
  const desk = deskOf(tab);
  const { answer } = desk;
  desk.uncounted += 1;
  record(tab, 'dialog', dialog.message());
  // Refusing to leave would cancel the navigation that the journey asked for.
  if (dialog.type() === 'beforeunload') return dialog.accept();
  if (answer) {
    Object.assign(desk, { answer: undefined, isAnsweredAhead: !desk.isStepDone });
    return answer.accept ? dialog.accept(answer.text ?? dialog.defaultValue()) : dialog.dismiss();
  }
  if (dialog.type() === 'alert') return dialog.accept();
  const message = quote(tab.secrets.redactLog(dialog.message()), 200);
  addNote(tab, `Dismissed a dialog (${dialog.type()}) that no step answers: ${message}.`);
  return dialog.dismiss();
}

export function attendInterruptions(tab: Tab): void {
  const { page } = tab;
  // Each of these may be gone before it is dealt with.
  page.on('dialog', (dialog) => answerDialog(tab, dialog).catch(() => {}));
  page.on('download', (download) => record(tab, 'download', download.suggestedFilename()));
  page.on('filechooser', () => record(tab, 'file-chooser'));
  // Playwright tells of a pop-up only once its server has answered, which may be after the page is at rest.
  tab.cdp.on('Page.windowOpen', ({ url }) => record(tab, 'popup', url));
  tab.cdp.send('Page.enable').catch(() => {});
  closePopups(tab);
}
