// Finds a sign-in form in a snapshot, and tells a wall from a page that merely has such a form.
import { areaOf } from '../../core/geometry.js';
import { nameOf, textOf } from '../../facts/names.js';
import { closest, descendantsOf, isInside, isText, type Page, type PageNode } from '../../facts/page.js';
import { inputTypeOf, isDisabled, isHeading, roleOf } from '../../facts/roles.js';
import { isVisible, visibleElementsOf } from '../../facts/visibility.js';

const SIGN_IN = /\b((sign|log)[ -]?(in|on)|authenticat|anmeld|connexion|iniciar sesi|inloggen|accedi)/i;
const OTHER_PURPOSE =
  /\b(sign[ -]?up|regist|create|join|save|update|change|reset|delete|remove|confirm|add)/i;
/** "Please sign in" and "Log in to Acme" ask for it; "Login history" is about it. */
const SUMMONS = new RegExp(`${SIGN_IN.source}\\p{L}*(\\W*$| (to|with|required|first)\\b)`, 'iu');
const PROCEED = /^(continue|next|submit|enter|go)$/i;
const BY_PROVIDER = /\b(with|via|using)\b/i;
/** With less text than this beside it, a form is what the page is for. */
const WALL_TEXT_CHARS = 300;
/** The same for a page whose heading says "Sign in". Such pages often carry a sales pitch. */
const ANNOUNCED_WALL_TEXT_CHARS = 1500;
const OVERLAY_SHARE_OF_WINDOW = 0.9;

export interface SignInForm {
  scope: PageNode;
  /** In form order. */
  fields: PageNode[];
  submit: PageNode | undefined;
}

const isPassword = (el: PageNode): boolean =>
  inputTypeOf(el) === 'password' || el.attrs.autocomplete === 'current-password';
const isButton = (el: PageNode): boolean => roleOf(el) === 'button';
const visibleInside = (scope: PageNode): PageNode[] => descendantsOf(scope).filter(isVisible);

const isFillable = (el: PageNode): boolean =>
  ['input', 'select', 'textarea'].includes(el.tag) &&
  !/^(submit|button|reset|image|file|search|radio)$/.test(inputTypeOf(el) ?? '') &&
  !isDisabled(el) &&
  // Some forms keep the password read-only until it has the focus, to defeat autofill.
  (isPassword(el) || !('readonly' in el.attrs));

const namesUser = (el: PageNode): boolean =>
  /user|e-?mail|login|identifier/i.test(
    ['type', 'name', 'autocomplete', 'id'].map((key) => el.attrs[key]).join(),
  );

/** In what surrounds the content of every page: its header, menus, sidebar and footer. */
const isInSurround = (node: PageNode): boolean =>
  closest(node, (at) => /^(banner|navigation|complementary|contentinfo)$/.test(roleOf(at) ?? '')) !==
  undefined;

function submitOf(scope: PageNode): PageNode | undefined {
  const buttons = visibleInside(scope).filter((el) => isButton(el) && !BY_PROVIDER.test(nameOf(el)));
  const submits = buttons.filter(({ attrs }) => attrs.type === 'submit');
  const proceeds = (el: PageNode) => SIGN_IN.test(nameOf(el)) || PROCEED.test(nameOf(el));
  return submits.find(proceeds) ?? submits[0] ?? buttons.findLast(proceeds) ?? buttons.findLast(mayProceed);
}

const mayProceed = (button: PageNode): boolean => !/show|hide|forgot|cancel|help/i.test(nameOf(button));

function formAround(field: PageNode): SignInForm {
  // Without a <form>, the smallest container that has the user's field too, and a button to send them.
  const others = visibleElementsOf(field.page).filter((el) => el.index < field.index && isFillable(el));
  const first = others.findLast((el) => el.root === field.root && !isInSurround(el)) ?? field;
  const scope =
    closest(field, (at) => at.tag === 'form') ??
    closest(field, (at) => isInside(first, at) && submitOf(at) !== undefined) ??
    field.root;
  return { scope, fields: visibleInside(scope).filter(isFillable), submit: submitOf(scope) };
}

function isForSigningIn({ fields, submit }: SignInForm): boolean {
  const [password, ...more] = fields.filter(isPassword);
  const action = submit ? nameOf(submit) : '';
  if (SIGN_IN.test(action)) return true;
  return more.length === 0 && password?.attrs.autocomplete !== 'new-password' && !OTHER_PURPOSE.test(action);
}

function passwordFormOf(page: Page): SignInForm | undefined {
  const forms = visibleElementsOf(page).filter(isPassword).map(formAround).filter(isForSigningIn);
  return forms.find(({ scope }) => !isInSurround(scope)) ?? forms[0];
}

/** The form of a page that is known to be a wall. It may ask for the user first and the password later. */
export function signInFormOf(page: Page): SignInForm | undefined {
  const user = visibleElementsOf(page).find((el) => isFillable(el) && namesUser(el) && !isInSurround(el));
  return passwordFormOf(page) ?? [user ? formAround(user) : []].flat().find(isForSigningIn);
}

/** The fields that the form marks as required, and in any case the user and the password. */
export function requiredFieldsOf({ fields }: SignInForm): PageNode[] {
  const isMarked = ({ attrs }: PageNode) => 'required' in attrs || attrs['aria-required'] === 'true';
  const typed = fields.filter((el) => el.tag === 'input' && inputTypeOf(el) !== 'checkbox');
  const others = typed.filter((el) => !isPassword(el));
  // A form that marks nothing checks its fields by script, so each is needed unless it says otherwise.
  const implied = others.some(isMarked) ? [] : others.filter((el) => !/optional/i.test(nameOf(el)));
  return fields.filter((el) => isMarked(el) || isPassword(el) || implied.includes(el));
}

function isOverlay(el: PageNode): boolean {
  const coversWindow = areaOf(el.box) >= OVERLAY_SHARE_OF_WINDOW * areaOf(el.page.viewport);
  const isModal = el.flags.includes('modal') || el.attrs['aria-modal'] === 'true';
  return isModal || (el.style.position === 'fixed' && coversWindow);
}

function contentCharsBeside(page: Page, scope?: PageNode): number {
  return page.nodes
    .filter((node) => isText(node) && isVisible(node) && !isInSurround(node))
    .filter((node) => !scope || !isInside(node, scope))
    .reduce((sum, { text = '' }) => sum + text.trim().length, 0);
}

export interface Wall {
  /** The gate is only drawn over a page that the server has already sent. */
  coversContent: boolean;
}

/** Whether the page stands in the visitor's way until they sign in. */
export function wallOf(page: Page): Wall | undefined {
  const visible = visibleElementsOf(page);
  const headline = visible.find((el) => isHeading(el) && !isInSurround(el));
  const isAnnounced = headline !== undefined && SUMMONS.test(textOf(headline));
  const form = passwordFormOf(page);
  if (!form) {
    // Single sign-on, and forms that ask for the user first.
    const leadsOn = (el: PageNode) =>
      /^(button|link)$/.test(roleOf(el) ?? '') &&
      (SIGN_IN.test(nameOf(el)) || /^(continue|next)\b/i.test(nameOf(el)));
    const isWall = isAnnounced && visible.some(leadsOn) && contentCharsBeside(page) < WALL_TEXT_CHARS;
    return isWall ? { coversContent: false } : undefined;
  }
  const overlay = closest(form.scope, isOverlay);
  const beneath = overlay ? contentCharsBeside(page, overlay) : 0;
  if (beneath > 0) return { coversContent: true };
  const limit = isAnnounced ? ANNOUNCED_WALL_TEXT_CHARS : WALL_TEXT_CHARS;
  const isWall = !isInSurround(form.scope) && contentCharsBeside(page, form.scope) < limit;
  return isWall ? { coversContent: false } : undefined;
}
