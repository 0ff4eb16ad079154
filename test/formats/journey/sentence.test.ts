// biome-ignore-all lint/suspicious/noTemplateCurlyInString: journeys have variables of this form
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSentence } from '../../../src/formats/journey/sentence.js';

const goto = (url) => ({ kind: 'goto', url });
const click = (target, role?) => ({ kind: 'click', target, role });
const fill = (target, value) => ({ kind: 'fill', target, value });
const type = (value) => ({ kind: 'type', value });
const select = (value, target?) => ({ kind: 'select', value, target });
const check = (target, checked = true) => ({ kind: 'check', target, checked });
const press = (key, target?) => ({ kind: 'press', key, target });
const scroll = (to) => ({ kind: 'scroll', to });
const shows = (target, role?) => ({ kind: 'expect', target, role });
const gone = (target, role?) => ({ ...shows(target, role), absent: true });
const at = (url) => ({ kind: 'expect-url', url });
const wait = (ms?) => ({ kind: 'wait', ms });

/** What is done, then the sentences that say so. */
const READINGS = [
  [
    goto('/cart'),
    'Go to /cart',
    'open /cart.',
    'NAVIGATE TO /cart',
    'Visit "/cart"',
    '3. Go to the /cart page',
    'Given I am on /cart',
    'The user goes to /cart',
    'Go to: /cart',
    'Open the basket page at /cart',
    'Navigate to the basket page (/cart)',
    'Navigate directly to /cart without logging in',
  ],
  [
    goto('http://localhost:3000/a?b=1,2'),
    'Open localhost:3000/a?b=1,2',
    'Load http://localhost:3000/a?b=1,2',
  ],
  [goto('${SITE}/a'), 'Go to ${SITE}/a'],
  [goto('index.html'), 'Open index.html'],
  [{ kind: 'open', name: 'sign-in' }, 'Open the sign-in page', 'Go to the sign-in screen'],
  [goto('/'), 'Go to the home page', 'Open the app', 'Go to /'],
  [{ kind: 'back' }, 'Go back', "Click the browser's back button", 'Go back to the previous page'],
  [{ kind: 'reload' }, 'Reload', 'Refresh the page', 'When I reload the page'],

  [
    click('Save'),
    'Click Save',
    'click on "Save"',
    'Tap “Save”',
    "Click 'Save'",
    'Click ‘Save’.',
    'Click `Save`',
    'Click **Save**',
    '**Click** Save',
    'Press Save',
    '- [ ] Click Save',
    'Step 2: Click Save',
    'When I click Save',
    'And the user taps Save',
    'Click: Save',
    'Click "Save" in the header',
    'Click Save in the profile dialog',
    'In the header, click "Save"',
    'Click "Save" to keep the draft',
    'Click Save to submit the form',
    'Click "Save" (or use Ctrl+S)',
    'Click Save again',
    'Click the Save icon',
    'Open the Save menu',
    'Open Save from the file dropdown',
  ],
  [
    click('Save', 'button'),
    'Click the Save button',
    'Press the "Save" button',
    'Click the blue Save button',
    'Click the button labelled Save',
    'Click button "Save"',
    'Click Save button',
    'Click the Save button at the top of the page',
    'Click the Save button without entering any values',
    'Click the Save button to continue',
  ],
  [click('Help', 'link'), 'Click the Help link', 'Follow the "Help" link', 'Click Help link'],
  [click('Orders', 'tab'), 'Select the Orders tab', 'Switch to the Orders tab', 'Go to the Orders tab'],
  [click('Delete', 'button'), 'Press the Delete button', 'Click the "Delete" button next to "Fern"'],
  [click('Pricing', 'link'), 'Go to the Pricing page'],
  [click('Delete'), 'I press "Delete"'],
  [press('Delete'), 'Press Delete', 'Press the "Delete" key'],
  [click('css=[type=submit], form button:not([type])'), 'Submit the form'],
  [click('Settings'), 'Open Settings', 'Go to "Settings"'],
  ...[
    'Terms and Conditions',
    'Save and close',
    'Save and Open File',
    'Pay and check out',
    'Add to cart',
    'Sign in with Google',
    'Log in',
    'Copy link',
    'New tab',
    'Send message',
    "Don't save",
    'Cart (2)',
    'All orders',
    'Yes, delete it',
    'Go back',
    'Back',
    'Menu',
  ].map((label) => [click(label), `Click ${label}`]),
  [click('Review and confirm order', 'button'), 'Click the Review and confirm order button'],
  [click('the Save button and then press on'), 'Click "the Save button and then press on"'],
  [click("Don't save"), "Click 'Don't save'"],
  [click('css=a[href="/x"] > b'), 'Click css=a[href="/x"] > b'],
  [{ ...click('Fern'), double: true }, 'Double-click Fern', 'double click on "Fern"'],
  [
    { kind: 'hover', target: 'Account' },
    'Hover over Account',
    'Hover the Account menu',
    'Move the mouse over "Account"',
  ],

  [
    press('Enter'),
    'Press Enter',
    'hit return',
    'Press the Enter key',
    'Press "Enter"',
    'Press Enter to select a plant',
  ],
  [press('Escape'), 'Press Esc', 'Press ESCAPE to close the dialog'],
  [press('ArrowDown'), 'Press the down arrow', 'Press Arrow Down', 'Press the down arrow key'],
  [press('Control+k'), 'Press Ctrl+K', 'Press ctrl + k', 'Press Control-K', 'Use Ctrl+K to open search'],
  [press('Meta+Shift+P'), 'Press Cmd+Shift+p', 'Press ⌘⇧P'],
  [press('Enter', 'Search'), 'Press Enter in the Search field'],
  [[press('Tab'), press('Tab')], 'Press Tab twice', 'Press Tab 2 times', 'Press the Tab key two times'],

  [
    fill('Email', 'a@b.co'),
    'Fill Email with a@b.co',
    'Fill in the Email field with "a@b.co".',
    'Type a@b.co into Email',
    'Enter "a@b.co" in the "Email" field',
    'Set Email to a@b.co',
    'Email: a@b.co',
    'Fill Email: a@b.co',
    'Enter a@b.co as the Email',
    'Enter Email a@b.co',
    'Enter the Email "a@b.co"',
    'In the Email field, type a@b.co',
    'I fill in "Email" with "a@b.co"',
    'Type "a@b.co" in the Email box in the footer',
    'Fill in "a@b.co" for "Email"',
  ],
  [
    fill('password', '${PASSWORD}'),
    'Fill password field with ${PASSWORD}',
    'Enter password ${PASSWORD}',
    'Enter the password "${PASSWORD}" in the password field',
  ],
  [fill('Password', 'Secret1!'), 'Fill Password with Secret1!'],
  [fill('Search', 'salt and pepper'), 'Type salt and pepper in Search'],
  [fill('Search', 'made in Italy'), 'Type made in Italy in Search', 'Type made in Italy into the Search box'],
  [fill('Title', 'The Hobbit'), 'Enter The Hobbit in Title'],
  [fill('First name', '007'), 'Fill the First name field with 007'],
  [fill('What needs to be done?', 'Buy milk'), 'Type "Buy milk" into "What needs to be done?"'],
  [fill('Note', ' two  spaces, and click '), 'Fill Note with " two  spaces, and click "'],
  [fill('css=#email', 'x'), 'Fill css=#email with x'],
  [fill('Email', ''), 'Clear the Email field', 'Fill Email with ""', 'Leave the Email field empty'],
  [type('fern'), 'Type fern', 'Enter "fern"', 'Type the text "fern"'],
  [
    select('France', 'Country'),
    'Select France from Country',
    'Choose "France" in the Country dropdown',
    'Set the Country dropdown to France',
    'Select Country: France',
    'Pick France as the Country',
    'From the Country menu, select France',
  ],
  [
    select('Trinidad and Tobago'),
    'Select Trinidad and Tobago',
    'Choose the "Trinidad and Tobago" option',
    'Select "Trinidad and Tobago" from the dropdown',
  ],
  [
    check('Remember me'),
    'Check Remember me',
    'Tick the "Remember me" checkbox',
    'Check the Remember me box',
    'Select the Remember me checkbox',
    'Turn on Remember me',
    'Toggle Remember me on',
  ],
  [check('I agree to the Terms and Conditions'), 'Check I agree to the Terms and Conditions'],
  [check('This is a gift'), 'Check "This is a gift"', 'Check the This is a gift checkbox'],
  [check('Pro'), 'Choose the Pro radio button'],
  [check('News', false), 'Uncheck News', 'Untick the News box', 'Turn News off'],
  [
    { kind: 'upload', target: 'Avatar', files: ['me.png'] },
    'Upload me.png to Avatar',
    'Attach the file "me.png" to the Avatar field',
  ],

  [
    scroll('bottom'),
    'Scroll to the bottom',
    'Scroll to the bottom to load more',
    'Scroll down to the bottom of the page',
  ],
  [scroll('top'), 'Scroll back to top'],
  [scroll('up'), 'Scroll up', 'Scroll up to read an earlier note'],
  [
    scroll({ target: 'Reviews' }),
    'Scroll to Reviews',
    'Scroll down to the Reviews section',
    'Scroll "Reviews" into view',
  ],
  [
    { kind: 'dialog', accept: true },
    'Accept the dialog',
    'Confirm the alert',
    'Accept the confirmation dialog',
  ],
  [{ kind: 'dialog', accept: false }, 'Dismiss the dialog', 'Cancel the prompt'],
  [{ kind: 'dialog', accept: true, text: 'Fern' }, 'Answer the prompt with "Fern"'],

  [
    shows('Order placed'),
    'Verify "Order placed" is visible',
    'Verify that Order placed is displayed',
    'Verify Order placed',
    'Verify the text Order placed is visible',
    'Check that "Order placed" appears',
    'Check "Order placed" is shown',
    'Expect "Order placed"',
    'Expect to see "Order placed"',
    'Expect "Order placed" to be visible',
    'Then I should see "Order placed"',
    'The user sees Order placed',
    '"Order placed" should be visible',
    'Wait for "Order placed"',
    'Wait for Order placed to appear',
    'Wait until "Order placed" is visible',
    'Verify the page contains "Order placed"',
    'Verify an "Order placed" success message appears',
    'Verify the Order placed message is shown',
    'Verify the text "Order placed" is on the page',
    'Make sure the banner says "Order placed"',
    'Verify "Order placed" appears in the header',
    'Expected: Order placed',
    'Verify I can see "Order placed"',
    'Verify a message "Order placed" is shown',
  ],
  [shows('Check your inbox'), 'Verify Check your inbox is visible', 'Wait for Check your inbox'],
  [shows('welcome back'), 'verify welcome back is visible', 'i should see welcome back'],
  [
    shows('Basket', 'heading'),
    'Verify the Basket heading is visible',
    'Verify the heading says "Basket"',
    'Verify the heading is "Basket"',
  ],
  [
    gone('Loading'),
    'Verify "Loading" is gone',
    'I should not see "Loading"',
    "I don't see Loading",
    'Verify Loading is not visible',
    'Wait for "Loading" to disappear',
    '"Loading" is no longer shown',
    'Verify the page does not contain "Loading"',
    'Verify there is no "Loading" message',
    'Verify no "Loading" message is shown',
    'Verify "Loading" is not in the list',
    'Expect "Loading" not to be visible',
  ],
  [gone('Chat', 'dialog'), 'Verify the Chat dialog is closed'],
  [
    [shows('name'), shows('city')],
    'Verify the name and city fields are visible',
    'Verify a form with name and city fields is shown',
  ],
  [[gone('A'), gone('B')], 'Verify "A" and "B" are gone'],
  [
    at('/orders'),
    'Verify the URL is /orders',
    'Check that the url contains "/orders"',
    'The URL should end with /orders',
    'Verify redirect to /orders occurs',
    'I should be redirected to /orders',
    'Verify the user is redirected to the /orders page',
    'Then I am on /orders',
    'Wait for /orders',
    'Wait for the URL to contain /orders',
  ],
  [wait(2000), 'Wait 2 seconds', 'wait for 2s', 'Wait two seconds', 'Pause 2000 ms'],
  [wait(), 'Wait', 'Wait for the page to load', 'Wait for the spinner to disappear'],

  [
    [type('fern'), press('Enter')],
    'Type fern and press Enter',
    'Type "fern", then hit Enter',
    'Type fern and Press Enter',
    'Type fern. Press Enter.',
    'The user types fern and presses Enter',
  ],
  [[fill('Search', 'fern'), press('Enter')], 'Search for "fern"'],
  [
    [fill('A', 'x'), fill('B', 'y')],
    'Fill A with "x" and B with "y"',
    'Enter x in A, y in B',
    'Fill A with x; fill B with y',
  ],
  [[check('A'), check('B')], 'Check "A" and "B"'],
  [[click('Delete'), { kind: 'dialog', accept: true }], 'Click Delete and accept the dialog'],
  [
    [click('Save'), shows('Saved')],
    'Click Save and verify "Saved" appears',
    'Click "Save" and "Saved" is shown',
    'When I click Save then I should see "Saved"',
  ],
  [[shows('A'), gone('B')], 'Verify "A" is visible and "B" is gone'],
  [[click('css=#a'), press('Tab')], 'Click css=#a and press Tab'],
];

/** A part of the hint, then sentences that must not become actions. */
const UNREADABLE = [
  [
    'exact value',
    'Enter a valid email',
    'ENTER A VALID EMAIL IN THE EMAIL FIELD',
    'Enter your password',
    'Fill Email with a valid address',
    'Enter a name for the plant',
    'Type something in Search',
    'Fill in the form',
    'Enter shipping address',
    'Enter city in the City field',
    'Fill the form with test data',
    'Enter valid credentials',
    'Fill Name with 300 characters',
    'Type "a" and "b" in Tags',
    'Fill Email with <email>',
    'Enter email and password',
    'Type username and password',
  ],
  [
    'exact option',
    'Select a country',
    'Select or enter the folder',
    'Select the option to add a plant',
    'Choose any size from the list',
  ],
  [
    'Name one control',
    'Click it',
    'Click on a plant',
    'Click the first result',
    'Click the button',
    'Click the button to add a plant',
    'Click Save or Cancel',
    'Click ""',
    'Click "Save" until it works',
    'Hover over a dot',
    'Hover over a VIP badge',
    'Click the plant to enlarge the photo',
  ],
  [
    'Quote the words',
    'Verify the page feels fast',
    'Verify a welcome message is visible',
    'Verify the spinner is gone',
    'Verify no errors are shown',
    'Verify errors are not visible',
    'Verify the chat panel is open',
    'Verify the Save button is disabled',
    'Check the total is correct',
    'Verify everything works',
    'Verify the Email field contains "a@b.co"',
    'Verify the counter shows "1"',
    'Verify window.clicks is 1',
    'Verify "A" or "B" is visible',
    'Verify "A" is not gone',
    'Verify "A" is visible in red',
    'Verify "A" appears within 2 seconds',
    'Verify "A" appears under "B"',
    'Verify the page loads',
    'Verify Page loads',
    'I should not see any errors',
    'I should not see Errors',
    'Wait for the results',
    'Verify the form was not submitted',
    'Verify the page title is "Shop"',
    'Verify the error dialog is closed',
    'Confirm the order',
  ],
  [
    'part of the address',
    'Verify the URL is /',
    'Verify the URL does not contain /login',
    'Verify the user remains on the login page',
    'Verify the URL is correct',
    'Verify the URL changes',
  ],
  ['Give the address', 'Go to checkout', 'Launch Shop'],
  ['To tick a box', 'Check the total', 'Check the inbox for a message'],
  ['gesture', 'Right-click Fern', 'Drag Fern to the basket', 'Press and hold Save'],
  ['how often', 'Press Tab until Save has focus', 'Press any key', 'Press Ctrl+Banana'],
  ['conditions', 'If a banner shows, click Accept', 'Click Accept if it appears', 'Optionally click Skip'],
  ['the unit', 'Wait 2'],
  ['at most', 'Wait 90 minutes'],
  ['the file', 'Upload a photo'],
  [
    'Say what to do',
    '',
    'Log in as an admin',
    'Type fern and add it to the basket',
    'Note: this is slow',
    'Clique em Salvar',
  ],
  ['too long', `Click ${'very '.repeat(100)}`],
];

describe('readSentence', () => {
  const cases = (table) =>
    table.flatMap(([result, ...sentences]) => sentences.map((sentence) => [sentence, result]));

  test.each(cases(READINGS))('reads %s', (sentence, actions) => {
    expect(readSentence(sentence)).toEqual([actions].flat());
  });

  test.each(cases(UNREADABLE))('does not guess at %s', (sentence, hint) => {
    expect(readSentence(sentence)).toEqual([{ kind: 'unreadable', hint: expect.stringContaining(hint) }]);
  });

  test('keeps whatever is quoted as it is', () => {
    const text = fc
      .string({ unit: 'grapheme', minLength: 1 })
      .filter((it) => it.trim() !== '' && !/["“”„\\]/.test(it));
    fc.assert(
      fc.property(text, text, (target, value) => {
        expect(readSentence(`Fill "${target}" with "${value}"`)).toEqual([fill(target, value)]);
        expect(readSentence(`Click "${target}" and verify "${value}" is gone`)).toEqual([
          click(target),
          gone(value),
        ]);
      }),
      { seed: 4, numRuns: 300 },
    );
  });

  test('gives complete actions for any jumble of its own words', () => {
    const words = [
      ...new Set(cases([...READINGS, ...UNREADABLE]).flatMap(([sentence]) => sentence.split(' '))),
    ];
    const phrase = fc
      .array(fc.constantFrom(...words), { minLength: 1, maxLength: 6 })
      .map((list) => list.join(' '));
    fc.assert(
      fc.property(phrase, phrase, fc.nat(40), (start, middle, repeats) => {
        for (const action of readSentence(`${start} ${`${middle} `.repeat(repeats)}`)) {
          expect(Object.values(action)).not.toContain(undefined);
          expect(JSON.stringify(action)).not.toMatch(/\p{Co}|"(target|url|key|hint)":""/u);
        }
      }),
      { seed: 4, numRuns: 2000 },
    );
  });
});
