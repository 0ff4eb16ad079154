// Passes a login wall by its real form when the caller permits it, and says what is needed otherwise.
import { type Entry, submitForm } from '../../drivers/web/form-login.js';
import { requiredFieldsOf, type SignInForm, signInFormOf } from '../../drivers/web/sign-in-form.js';
import { addNote } from '../../drivers/web/tab.js';
import { nameOf } from '../../facts/names.js';
import type { PageNode } from '../../facts/page.js';
import { inputTypeOf } from '../../facts/roles.js';
import { type Credentials, loginVariableOf } from '../../formats/capture/login-variables.js';
import { CaptureBlocked } from '../../formats/capture/summary.js';
import { switchOf } from '../../io/keywords.js';
import { addressOf, detourOf, driven, look, open, type View, type Visit } from './view.js';

/** Company, user and password, each on a page of its own. */
const MAX_FORM_STEPS = 3;
const USE_STATE = 'sign in once with `uxray login <url>` and pass the saved file with --storage-state';

const blocked = (note: string) => new CaptureBlocked('auth', note);

function variableOf(field: PageNode): string {
  const { name, autocomplete, id, placeholder } = field.attrs;
  const label = nameOf(field) || placeholder;
  const unnamed = { label: inputTypeOf(field) ?? field.tag };
  return loginVariableOf({ name, autocomplete, id, label }) ?? loginVariableOf(unnamed) ?? '';
}

const variablesOf = (form: SignInForm): string[] => [...new Set(requiredFieldsOf(form).map(variableOf))];

function entriesOf(form: SignInForm, { values, path }: Credentials): Entry[] {
  const unset = variablesOf(form).filter((name) => !values.has(name));
  if (unset.length > 0)
    throw blocked(`The sign-in form needs ${unset.join(', ')}. Set them in ${path} and run again.`);
  return form.fields.flatMap((field) => {
    const value = values.get(variableOf(field));
    if (value === undefined) return [];
    return { field, value: inputTypeOf(field) === 'checkbox' ? (switchOf(value) ?? true) : value };
  });
}

const isOnOrigin = (visit: Visit): boolean =>
  new URL(addressOf(visit) ?? visit.url).origin === new URL(visit.url).origin;

function refusalOf(visit: Visit, variables: readonly string[]): CaptureBlocked {
  const landed = addressOf(visit);
  const wall = `${visit.url} asks the visitor to sign in${landed === visit.url ? '' : `, at ${landed}`}.`;
  if (visit.tab.settings.storageState) {
    return blocked(`${wall} The saved sign-in may have expired: run \`uxray login\` again.`);
  }
  if (variables.length > 0) {
    const ways = `Set ${variables.join(', ')} in .env and run again with --login, or ${USE_STATE}.`;
    const inPlace = detourOf(visit) ? '' : ' To capture the form itself, name it with --target.';
    return blocked(`${wall} ${ways}${inPlace}`);
  }
  const why = isOnOrigin(visit)
    ? 'It has no form to fill'
    : 'Credentials are typed only on the requested origin';
  return blocked(`${wall} ${why}, so ${USE_STATE}.`);
}

/** Returns the view behind the wall, and adds to `variables` what the form requires. */
export async function passWall(
  visit: Visit,
  walled: View,
  credentials: Credentials | undefined,
  variables: string[],
): Promise<View> {
  const { tab, url } = visit;
  if (walled.wall?.coversContent) {
    addNote(
      tab,
      'Possible vulnerability: the page was sent before sign-in and the form only covers it. It was left alone.',
    );
  }
  let view = walled;
  let sent = 0;
  while (view.wall && isOnOrigin(visit) && sent < MAX_FORM_STEPS) {
    const form = signInFormOf(view.page);
    const fresh = form ? variablesOf(form).filter((name) => !variables.includes(name)) : [];
    // The same form again has refused us, and a second try could lock the account.
    if (!form || fresh.length === 0) break;
    variables.push(...fresh);
    if (!credentials) break;
    const entries = entriesOf(form, credentials);
    await driven(tab, 'auth', 3 * tab.settings.timeout, () =>
      submitForm(tab, new URL(url).origin, entries, form.submit),
    );
    sent += 1;
    view = await look(visit);
  }
  if (sent === 0) throw refusalOf(visit, variables);

  // Many apps end a login on their home page. One that is on the target may hold its session in memory only.
  if (view.wall || detourOf(visit) || new URL(tab.page.url()).search !== new URL(url).search) {
    await open(visit);
    view = await look(visit);
  }
  if (view.wall) {
    throw blocked(
      `The login failed: ${url} still asks the visitor to sign in. Check ${variables.join(', ')} and run again. ` +
        `For a second factor or a captcha, ${USE_STATE}.`,
    );
  }
  addNote(tab, 'Signed in through the form.');
  return view;
}
