import { join } from 'node:path';
import { test } from 'vitest';
import { KEYBOARD_CHECKS } from '../../../src/checks/accessibility/keyboard/index.js';
import { readImage } from '../../../src/io/image.js';
import { examineRow, testCheck } from '../../support/check.js';
import { page } from '../../support/site.js';

const viewport = { width: 640, height: 400 };
const row = (html, rest = {}) => ({ html, viewport, ...rest });
const found = (id, ...items) =>
  items.map((item) => ({ id, ...(typeof item === 'string' ? { target: item } : item) }));
const links = (count, name = 'Item') =>
  Array.from({ length: count }, (_, at) => `<p><a href="/${name}${at}">${name} ${at}</a></p>`).join('');
const between = (html) => `<a href="/a">Before</a> ${html} <a href="/b">After</a>`;
const onTab = (script) => `onkeydown="if (event.key === 'Tab') { ${script} }"`;
const bar = '<div id="bar" style="position:sticky;top:0;height:120px;background:#ddd">Shop</div>';
/** A frame of another site, which has a process of its own. */
const foreignFrame = `<iframe title="Far"></iframe>
  <script>document.currentScript.previousElementSibling.src = '//localhost:' + location.port + '/far'</script>`;

// Every row is judged by all the checks, so one's defect must not set off another.
testCheck(KEYBOARD_CHECKS, {
  defects: {
    'a focus that is removed, clipped or the colour of the page, also in a shadow root and a frame': row(
      `<style>.bare:focus{outline:none} .white:focus{outline:2px solid #fff} .cut:focus{outline:2px solid red}</style>
      <a id="bare" class="bare" href="/1">One</a> <a class="bare" href="/2">Two</a> <a href="/ok">Fine</a>
      <p><a id="white" class="white" href="/3">Three</a></p>
      <div style="overflow:hidden;width:90px"><a id="cut" class="cut" href="/4" style="display:block">Four</a></div>
      <label><input id="box" type="checkbox" style="opacity:0;position:absolute">News</label>
      <x-y><template shadowrootmode="open"><button id="deep" style="outline:0">Deep</button></template></x-y>
      <iframe title="Near" height="60" srcdoc="<button id=framed class=framed style=outline:0>In</button>"></iframe>`,
      {
        found: found(
          'focus-invisible',
          { target: '#bare', stops: 2, changedPx: 0 },
          '#white',
          '#cut',
          '#box',
          '#deep',
          '#framed',
        ),
      },
    ),
    'a closed drawer, and a bar that hides stops on the way back': row(
      `${bar}<nav style="position:fixed;left:-300px;width:200px"><a id="first" href="/x">X ray</a><a href="/y">Yes</a></nav>${links(24)}`,
      {
        found: [
          ...found('focus-off-screen', { target: '#first', stops: 2 }),
          ...found('focus-obscured', { target: '#bar', key: 'Shift+Tab' }),
        ],
      },
    ),
    'a trap that swallows Tab': row(
      between(`<button id="t" ${onTab('event.preventDefault()')}>Stay</button>`),
      {
        found: found('keyboard-trap', { target: '#t', severity: 'critical', wcag: ['2.1.2'] }),
      },
    ),
    'a trap made by a blur handler and a timer': row(
      between('<button id="t" onblur="setTimeout(() => this.focus(), 20)">Stay</button>'),
      { found: found('keyboard-trap', { target: '#t', severity: 'critical' }) },
    ),
    'a slow trap whose listener is on the document, with a way out that does not work': row(
      `${between('<button id="t">Stay</button>')} <p>Press Ctrl+M to leave.</p>
      <script>document.addEventListener('focusout', (e) => e.target === t && setTimeout(() => t.focus(), 200))</script>`,
      { found: found('keyboard-trap', { target: '#t', severity: 'critical' }) },
    ),
    'a stop that lets the focus out forwards only': row(
      between(`<button id="t" ${onTab('if (event.shiftKey) event.preventDefault()')}>Stay</button>`),
      { found: found('keyboard-trap', { target: '#t', key: 'Shift+Tab', severity: 'medium' }) },
    ),
    'an order that CSS has changed, a focus that acts, and a stop that does nothing': row(
      `<div><a href="/1">One</a> <a href="/2" style="float:right">Two</a> <a id="three" href="/3">Three</a></div>
      <div style="display:flex;flex-direction:column-reverse"><div>${links(2, 'Low')}</div><a id="high" href="/h">High</a></div>
      <button id="drop" onfocus="this.blur()">Drop</button>
      <input id="leave" aria-label="Leave" onfocus="location.href = '/away'">
      <select id="pop" aria-label="Pop" onfocus="window.open('/ad')"><option>Pop</select>
      <p id="idle" tabindex="0">Only words</p>`,
      {
        found: [
          ...found('focus-order', '#three', '#high'),
          ...found(
            'focus-side-effect',
            { target: '#drop', effect: 'dropped' },
            { target: '#leave', effect: 'navigation' },
            { target: '#pop', effect: 'popup' },
          ),
          ...found('idle-tab-stop', '#idle'),
        ],
      },
    ),
    'choices that load a page, unless they say so': row(
      `<form><select id="jump" class="jump" aria-label="Language" onchange="location.href = this.value"><option>Welsh</select>
      <select id="sort" class="sort" aria-label="Order"><option>Newest</select>
      <select class="told" aria-label="Go to chapter" onchange="location.href = this.value"><option>One</select>
      <select class="calm" aria-label="Colour" onchange="if (location.href === this.value) paint()"><option>Red</select></form>
      <script>sort.__reactProps$x = { onChange(event) { event.target.form.submit() } }</script>`,
      { found: found('change-side-effect', { target: '#jump', wcag: ['3.2.2'] }, '#sort') },
    ),
    'controls for the mouse alone': row(
      `<style>.p{cursor:pointer}</style><div id="own" class="own p">Chat</div> <p><a id="bare" onclick="go()">More</a></p>
      <div id="far" class="far p">Delegated</div> <div id="kept" class="kept p">Kept by a framework</div>
      <p><span id="marked" role="button">Marked</span></p>
      <div id="deaf" role="button" tabindex="0" onclick="go()">Deaf</div>
      <a id="half" role="button" href="/next">Continue</a>
      <script>own.addEventListener('click', () => {}); kept.__reactProps$x = { onClick() {} };
      document.addEventListener('click', (event) => event.target.closest('.far'));
      document.addEventListener('keydown', (event) => event.key === 'Escape')</script>`,
      {
        found: [
          ...found('mouse-only-control', '#own', '#bare', '#far', '#kept', '#marked'),
          ...found(
            'key-ignored',
            { target: '#deaf', severity: 'high' },
            { target: '#half', keys: 'Space', severity: 'low' },
          ),
        ],
      },
    ),
    'a menu and tooltips that open under the pointer alone': row(
      `<style>li ul,.note{display:none} li:hover>ul,.ask:hover+.note{display:block}
      [data-tip]:hover::after{content:attr(data-tip)}</style>
      <ul><li id="menu"><a href="/shop">Shop</a><ul><li><a href="/hats">Hats</a></ul></ul>
      <p><span id="ask" class="ask">?</span><span class="note">On the back of the card</span></p>
      <p><b id="tip" data-tip="Value added tax">VAT</b></p>
      <p><i id="js" onmouseenter="setTimeout(() => out.textContent = 'Late words', 50)" onmouseleave="out.textContent = ''">Info</i></p>
      <div id="out"></div>`,
      {
        found: found(
          'hover-only-content',
          { target: '#menu', severity: 'high' },
          { target: '#ask', severity: 'medium' },
          '#tip',
          '#js',
        ),
      },
    ),
  },
  fine: {
    'indicators of every kind': row(
      `<style>.q{outline:0} .slow{transition:background 5s 1s} .slow:focus{background:gold}
      .card:focus-within{box-shadow:0 0 0 3px blue} .box:focus+span{outline:2px solid} .mark:focus::after{content:' ←'}
      .skip{position:absolute;top:-50px;transition:top 3s} .skip:focus{top:0} html{scroll-behavior:smooth}</style>
      <a class="skip" href="#end">Skip</a> <a class="q slow" href="/1"><b>Slow</b></a> <a class="q mark" href="/m">Marked</a>
      <div class="card" style="padding:130px;margin:8px"><a class="q" href="/2">In a card</a></div>
      <label><input class="box" type="checkbox" style="position:absolute;left:-9999px"><span>News</span></label>
      <a class="q" href="/3" onfocus="lamp.style.color = 'red'" onblur="lamp.style.color = ''">Lit</a> <b id="lamp">●●</b>
      <input class="q" aria-label="A caret is enough" autofocus> <div style="height:900px"></div> <button id="end">End</button>`,
    ),
    'a bar with scroll-padding, columns, and two buttons that have changed places': row(
      `<style>html{scroll-padding-top:130px}</style>${bar}<div style="columns:2">${links(30)}</div>
      <div style="display:flex;flex-direction:row-reverse"><button>OK</button><button>Cancel</button></div>
      <div dir="rtl"><button>A</button> <button>B</button> <button>C</button></div>`,
    ),
    'dates, media, frames and closed shadow roots, which keep the focus for a while': row(
      between(`<input type="datetime-local" aria-label="When"> <audio controls></audio> ${foreignFrame}
      <iframe title="Near" srcdoc="<a href=/1>One</a> <a href=/2>Two</a>"></iframe> <iframe title="Empty" srcdoc="Words"></iframe>
      <x-y><template shadowrootmode="closed"><button>A</button><button>B</button></template></x-y>`),
      { routes: { '/far': page(links(2)) } },
    ),
    'a page that is still under its preloader': row(
      `${links(2)}<div style="position:fixed;inset:0;background:#fff"></div>`,
    ),
    'a stop that is almost covered, one of which a sliver shows, and one that removes itself': row(
      `<p><a href="/1" style="display:inline-block;width:200px">Almost</a></p>
      <div style="position:fixed;top:0;left:4px;width:300px;height:90px;background:#ddd">Offer</div>
      <div style="width:102px;overflow:auto;display:flex;margin-top:60px"><a href="/2" style="flex:0 0 100px">Whole</a><a href="/3">Sliver</a></div>
      <p><button ${onTab('event.preventDefault(); this.remove()')}>Once</button></p>${links(2)}`,
    ),
    'a modal dialog that holds the focus': row(
      between(`<div role="dialog" aria-modal="true" style="position:fixed;inset:20%;background:#fff">
      <button ${onTab('event.preventDefault()')}>Agree</button></div>`),
    ),
    'an editor that names its way out': row(
      between(`<textarea aria-label="Code" onkeydown="if (event.ctrlKey && event.key === 'm') this.free = true;
      if (event.key === 'Tab' && !this.free) event.preventDefault()"></textarea> <p>Press Ctrl+M to leave the editor.</p>`),
    ),
    'things that the keyboard works in another way': row(
      `<style>.p{cursor:pointer} li ul{display:none} li:hover>ul,.in:focus-within>ul{display:block}</style>
      <div class="p" onclick="go()">A card with <a href="/card">its link</a></div>
      <div role="tablist" onkeydown="go()"><b role="tab" tabindex="0" onkeydown="go()">One</b> <b role="tab" tabindex="-1">Two</b></div>
      <div><input aria-label="Day"><span class="p" onclick="go()">▾</span></div>
      <div style="border:1px solid"><b class="p" onclick="go()">Chosen item</b><input aria-label="Tags" style="border:0"></div>
      <div><button aria-expanded="false">Orders</button><button aria-expanded="false" aria-label="Open" tabindex="-1"><svg width="20" height="20"></svg></button></div>
      <a href="/icon" aria-label="An icon that did not load"></a>
      <div role="button" tabindex="0" onclick="go()" onkeydown="go()">Custom</div>
      <div tabindex="0" style="overflow:auto">A pane</div>
      <svg id="spark" height="40"><text y="20">Sales</text></svg>
      <script>spark.addEventListener('mousedown', () => {})</script>
      <ul><li class="in"><a href="/a">Shop</a><ul><li><a href="/b">Hats</a></ul>
      <li><button aria-expanded="false">More</button><ul><li><a href="/c">Caps</a></ul></ul>`,
    ),
  },
});

test.concurrent('a finding shows the page as it was with the focus, and the page is put back', ({ expect }) =>
  examineRow(
    KEYBOARD_CHECKS,
    row(`<style>.bare:focus{outline:none}</style><input id="home" aria-label="Name" autofocus>
      <div style="height:900px"></div><a class="bare" href="/1" style="display:block;width:80px;background:#00f">Go</a>`),
    async ({ observations: [{ occurrence, summary }] }, tab, dir) => {
      expect(summary).toContain('The rule ".bare:focus" removes its outline.');
      expect(occurrence.screenshot).toMatch(/keyboard-1\.png$/);
      const { width, data } = await readImage(join(dir, occurrence.screenshot));
      const { x, y, w, h } = occurrence.box;
      const start = ((y + Math.floor(h / 2)) * width + x + w - 3) * 4;
      expect([...data.subarray(start, start + 3)]).toEqual([0, 0, 255]);
      expect(await tab.page.evaluate('[document.activeElement.id, scrollY]')).toEqual(['home', 0]);
    },
  ));

const NOTES_KEYS = `<script>pressed = new Set(); addEventListener('keydown', ({ key }) => pressed.add(key))</script>`;
const holdsTab = onTab('event.preventDefault()');

test.concurrent.for([
  [
    'a slider keeps its value, and keys that do more than leave are left alone',
    `<button id="b" ${onTab('event.preventDefault(); s.focus()')}>Mute</button>
    <b id="s" role="slider" aria-valuenow="1" tabindex="0" ${onTab('event.preventDefault(); b.focus()')}>1</b>
    <p>Press Ctrl+D to delete the file and exit. Press X to leave. To get out of the player, use F6.</p>`,
    ['Escape', 'F6', 'Tab'],
  ],
  [
    'a dialog that is not modal stays open',
    `<div role="dialog"><button ${holdsTab}>Agree</button></div>`,
    ['Tab'],
  ],
])('in a loop, %s', ([, html, keys], { expect }) =>
  examineRow(KEYBOARD_CHECKS, row(html + NOTES_KEYS), async (_, tab) => {
    expect(await tab.page.evaluate('[...pressed].sort()')).toEqual(keys);
  }),
);

test.concurrent('a focus that navigates is held back while a tooltip is tried', ({ expect }) =>
  examineRow(
    KEYBOARD_CHECKS,
    row(`<style>[data-tip]:hover::after{content:attr(data-tip)}</style>
      <p><b data-tip="Value added tax">VAT</b> <input aria-label="Rate" onfocus="location.href = '/away'"></p>`),
    ({ observations }, tab) => {
      expect(observations.map(({ rule }) => rule.id).sort()).toEqual([
        'focus-side-effect',
        'hover-only-content',
      ]);
      expect(tab.page.url()).not.toContain('/away');
    },
  ));
