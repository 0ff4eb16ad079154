import { describe, expect, test } from 'vitest';
import { CHECKS } from '../../src/checks/index.js';
import { snapshotSchema } from '../../src/core/snapshot.js';
import { readElements } from '../../src/drivers/ios/elements.js';
import { NATIVE_CHECKS, snapshotOf } from '../../src/drivers/ios/snapshot.js';
import { delayOf, findTab, tabBarOf } from '../../src/drivers/ios/tabs.js';
import { pageOf } from '../../src/facts/page.js';
import { element } from '../support/ios.js';

const SCREEN = { width: 400, height: 800 };
const TABS = [element('Button', 'Shelf', [0, 740, 200, 49]), element('Button', 'Loans', [200, 740, 200, 49])];
const listed = (elements) => readElements(`Found these elements on screen: ${JSON.stringify(elements)}`);
const snapshot = (elements) =>
  snapshotOf(listed(elements), SCREEN, { url: 'ios://app/Shelf', title: 'Shelf' });

/** A sound screen, whose list scrolls on under the tab bar and off the screen. */
const SOUND = [
  element('Application', 'Books', [0, 0, 400, 800]),
  element('NavigationBar', '', [0, 50, 400, 50], { name: 'shelf.title', identifier: 'shelf.title' }),
  element('StaticText', 'Bücher für José', [16, 55, 200, 40]),
  element('Button', '', [350, 55, 40, 40], { name: 'shelf.add_button', identifier: 'shelf.add_button' }),
  element('Image', 'book.closed.fill', [16, 110, 40, 40]),
  element('SearchField', 'Search', [70, 110, 300, 40], { value: 'dune', focused: true }),
  element('SecureTextField', 'PIN', [16, 160, 200, 40], { value: '1234' }),
  element('XCUIElementTypeSwitch', 'Remind me', [300, 160, 51, 31], { value: '1' }),
  element('Button', 'Save', [16, 210, 100, 44], { enabled: false }),
  element('Button', 'Delete', [130, 210, 100, 44]),
  element('StaticText', 'Featured this week', [330, 270, 200, 20]),
  ...[660, 730, 800].flatMap((y) => [
    element('Cell', '', [0, y, 400, 70]),
    element('StaticText', `Volume ${y}`, [16, y + 20, 200, 24]),
    element('Button', `Renew ${y}`, [300, y + 10, 80, 44]),
  ]),
  element('TabBar', 'Tab Bar', [0, 738, 400, 62]),
  ...TABS,
];

describe('tabs', () => {
  test('the bar is the fullest row at the foot, whether or not it is listed', () => {
    for (const elements of [SOUND, SOUND.filter(({ type }) => type !== 'TabBar')]) {
      expect(tabBarOf(listed(elements), SCREEN).map(({ label }) => label)).toEqual(['Shelf', 'Loans']);
    }
  });

  test('an identifier comes before a label, and the lowest match wins', () => {
    const title = element('StaticText', 'Loans', [0, 60, 100, 40]);
    expect(findTab('loans', listed([title, ...TABS])).box.y).toBe(740);
    expect(findTab('loans', listed([{ ...title, identifier: 'LOANS' }, ...TABS])).box.y).toBe(60);
    expect(findTab('', listed(TABS))).toBeUndefined();
  });

  test('a tab has rendered once it is selected and shows more than a spinner', () => {
    const delay = (elements) => delayOf(listed(TABS)[1], listed(elements), SCREEN);
    const spinner = element('ActivityIndicator', 'In progress', [190, 390, 20, 20]);
    expect(delay([SOUND[0], ...TABS])).toMatch(/empty/);
    expect(delay([spinner, ...TABS])).toMatch(/spinner/);
    expect(delay([SOUND[2], { ...TABS[0], selected: true }, TABS[1]])).toMatch(/another tab/);
    expect(delay([spinner, ...SOUND])).toBeUndefined();
  });
});

describe('a native snapshot', () => {
  const failuresOn = (elements, ids) =>
    CHECKS.filter(({ id }) => ids.includes(id)).flatMap((check) =>
      [...check.run({ page: pageOf(snapshot(elements)), step: { viewport: SCREEN }, ask: () => null })]
        .filter(({ kind }) => kind !== 'inapplicable')
        .map(({ subject }) => [check.id, subject.box?.y]),
    );

  test('has roles, values and boxes, nested by containment', () => {
    const page = pageOf(snapshotSchema.parse(snapshot(SOUND)));
    const named = (label) => page.elements.find(({ attrs }) => attrs['aria-label'] === label);
    expect(named('Renew 660')).toMatchObject({ box: { x: 300, y: 670, w: 80, h: 44 }, flags: ['clickable'] });
    expect(named('Renew 660').parent.attrs.role).toBe('listitem');
    expect([named('Loans').attrs.role, named('Loans').parent.attrs.role]).toEqual(['tab', 'tablist']);
    expect([named('Search').value, named('PIN').value]).toEqual(['dune', undefined]);
    expect(named('Remind me').attrs).toMatchObject({ role: 'switch', 'aria-checked': 'true' });
    expect(named('Save').attrs['aria-disabled']).toBe('true');
  });

  test('gives the native checks nothing on a sound screen', () => {
    expect(failuresOn(SOUND, NATIVE_CHECKS)).toEqual([]);
  });

  test('lets each native check find its defect', () => {
    const faults = [
      element('StaticText', 'Due in NaN days', [16, 300, 200, 20]),
      element('Button', 'loans.renew.title', [16, 350, 200, 44]),
      element('StaticText', 'CafÃ© stories', [16, 400, 200, 20]),
    ];
    const failures = failuresOn([...SOUND, ...faults], NATIVE_CHECKS);
    expect(failures.sort()).toEqual([
      ['garbled-text', 400],
      ['leaked-value', 300],
      ['leaked-value', 350],
    ]);
    expect(new Set(failures.map(([id]) => id))).toEqual(new Set(NATIVE_CHECKS));
  });

  test('misleads the checks that need to know what scrolls', () => {
    const ids = ['text-overlap', 'clipped-text', 'off-screen'];
    expect(new Set(failuresOn(SOUND, ids).map(([id]) => id))).toEqual(new Set(ids));
  });
});
