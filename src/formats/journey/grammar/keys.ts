// From the names that people give keys to the names that Playwright takes.

const spellings = (names: Record<string, string>): Map<string, string> =>
  new Map(
    Object.entries(names).flatMap(([name, others]) =>
      `${name.toLowerCase()} ${others}`
        .trim()
        .split(' ')
        .map((typed) => [typed, name]),
    ),
  );

const MODIFIERS = spellings({
  Control: 'ctrl ctl strg',
  Meta: 'cmd command win super ⌘',
  Alt: 'option opt ⌥',
  Shift: '⇧',
  ControlOrMeta: 'mod ctrl/cmd cmd/ctrl cmdorctrl',
});
const KEYS = spellings({
  Enter: 'return ↵',
  Escape: 'esc',
  Tab: '',
  Space: 'spacebar',
  Backspace: '',
  Delete: 'del',
  Insert: '',
  Home: '',
  End: '',
  PageUp: 'pgup',
  PageDown: 'pgdn',
  ArrowUp: 'up uparrow ↑',
  ArrowDown: 'down downarrow ↓',
  ArrowLeft: 'left leftarrow ←',
  ArrowRight: 'right rightarrow →',
  ContextMenu: '',
});

function keyNamed(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/[ _-]/g, '');
  if (/^[!-~]$/.test(name) || /^(?:Key[A-Z]|Digit\d|Numpad\w+)$/.test(name)) return name;
  return /^f(?:[1-9]|1[0-2])$/.test(plain) ? plain.toUpperCase() : (KEYS.get(plain) ?? MODIFIERS.get(plain));
}

/** A key or a chord, such as `esc`, `Down arrow` or `Ctrl + K`. Undefined when it is neither. */
export function readKey(text: string): string | undefined {
  const held: string[] = [];
  let rest = text.trim().replace(/([⌘⌥⇧])(?![ +-]|$)/g, '$1+');
  for (;;) {
    const [prefix = '', name = ''] = rest.match(/^([^ +-]+)(?: ?[+-] ?| )(?=.)/) ?? [];
    const modifier = MODIFIERS.get(name.toLowerCase());
    if (!modifier) break;
    held.push(modifier);
    rest = rest.slice(prefix.length);
  }
  const key = keyNamed(rest);
  if (!key || held.length === 0 || key.length > 1) return key && [...held, key].join('+');
  // "Ctrl+K" is written with a capital, but the page must get the "k" that a keyboard sends.
  return [...held, held.includes('Shift') ? key.toUpperCase() : key.toLowerCase()].join('+');
}
