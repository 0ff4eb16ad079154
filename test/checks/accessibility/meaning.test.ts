// Every row runs all the checks of meaning, so it also shows that one fault is one finding.
import { expect } from 'vitest';
import { MEANING_CHECKS } from '../../../src/checks/accessibility/meaning/index.js';
import { testCheck } from '../../support/check.js';
import { page } from '../../support/site.js';

const PROSE = 'The parcel is on its way and should be with you by the end of the week.';
const LONG = `${PROSE} `.repeat(5);
const FRENCH = 'Le colis est en route et vous le recevrez dans la semaine avec une facture.';
const ARABIC = 'الطرد في طريقه إليك الآن';
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="20" height="20"/></svg>';
const routes = { '/team_photo.svg': SVG, '/warning.svg': SVG, '/tick.svg': SVG, '/paper.svg': SVG };

/** `{ 'check-id': '#a #b' }`, where a target may carry its severity and criteria: `#a:low:2.4.9`. */
const found = (byCheck) =>
  Object.entries(byCheck).flatMap(([id, targets]) =>
    targets.split(' ').map((entry) => {
      const [target, severity, wcag] = entry.split(':');
      return { id, target, ...(severity && { severity }), ...(wcag && { wcag: wcag.split(',') }) };
    }),
  );
const field = (id, label, attrs = '') => `<label for="${id}">${label}</label> <input id="${id}" ${attrs}>`;
const radios = (name, ...labels) =>
  labels.map((label) => `<label><input type="radio" name="${name}">${label}</label>`).join('');
const row = (tag, cells) =>
  `<tr>${cells
    .split(' ')
    .map((text) => `<${tag}>${text}</${tag}>`)
    .join('')}</tr>`;
const RECORDS = row('td', 'Ann 31 Leeds') + row('td', 'Bo 45 York') + row('td', 'Cy 27 Hull');

testCheck(MEANING_CHECKS, {
  defects: {
    'text that poses as structure, or is rearranged': {
      html: `<div id="big" style="font:bold 24px sans-serif">Delivery times</div><p>${PROSE}</p>
        <p id="bold"><b>Returns and refunds</b></p><p>${PROSE}</p>
        <p id="bullets">* Apples<br>* Pears<br>* Plums</p>
        <div><p id="steps">1. Wash</p><p>2. Rinse</p><p>3. Dry</p></div>
        <div id="floats" style="overflow:hidden"><h2>Steps</h2><p style="float:right">Dry</p><p style="float:right">Rinse</p><p style="float:right">Wash</p></div>
        <div id="late" style="display:flex;flex-direction:column"><p>${PROSE}</p><h2 style="order:-1">Delivery</h2></div>
        <style>#topping::after{content:"Pizza"}</style><p id="topping">My order: </p><p id="green">Press the green button to pay.</p>`,
      found: found({
        'fake-heading': '#big:medium:1.3.1 #bold',
        'fake-list': '#bullets #steps',
        'reading-order': '#floats:medium:1.3.2 #late',
        'generated-text': '#topping:low',
        'sensory-instruction': '#green:low:1.3.3,1.4.1',
      }),
    },
    links: {
      html: `<a id="alone" href="/a">Read more <span hidden>about rugby</span></a>
        <p>For the opening times of our shops, <a id="here" href="/b">click here</a>.</p>
        <div><a id="twin" href="/c">Annual report</a> <a href="/d">Annual report</a></div>
        <p>You can read all about <a id="same" href="/e" style="color:inherit;text-decoration:none">our history</a> too.</p>
        <p>You can also read about <a id="hue" href="/f" style="color:#600;text-decoration:none">our plans</a>.</p>
        <p><a id="script" href="javascript:go()">Send</a> <a id="stub" href="#">Contact</a> <a id="blank" href="/g" target="_blank">Partners</a></p>`,
      found: found({
        'ambiguous-link': '#alone:medium:2.4.4,2.4.9 #here:low:2.4.9 #twin:low',
        'unmarked-link': '#same #hue',
        'link-without-address': '#script #stub',
        'unannounced-window': '#blank:low:3.2.5',
      }),
    },
    'labels and groups': {
      html: `<form><input id="name" placeholder="Name"><p>${field('town', 'Town')}</p></form>
        <div><input id="x" placeholder="Width"><input id="y" placeholder="Height"></div>
        <form><input id="q" type="search" placeholder="Search"><button>Go</button></form>
        <form><p><label for="zip">Postcode</label><input id="postcode" placeholder="AB1 2CD"></p></form>
        <form><label for="day">Date of birth</label><p>${field('day', 'Day')} ${field('month', 'Month')}</p></form>
        <form><label for="gone">County <input id="county"></label></form><p><label for="none" class="stray">Notes</label></p>
        <form>${field('first', 'Name')} ${field('last', 'Name')}</form>
        <form><p>Do you smoke?</p><div id="smoke">${radios('smoke', 'Yes', 'No')}</div>
          <fieldset id="bare">${radios('size', 'Small', 'Large')}</fieldset>
          <fieldset id="empty"><legend></legend>${field('street', 'Street')}</fieldset></form>`,
      found: [
        { target: '#x', locator: 'main' },
        { target: '#y', locator: 'main' },
        ...found({
          'placeholder-label': '#name:medium:3.3.2,4.1.2 #q:low:4.1.2',
          'untied-label': '#postcode #county .stray:low',
          'conflicting-labels': '#day',
          'repeated-label': '#last',
          'unnamed-group': '#smoke:medium #bare:medium #empty:low',
        }),
      ],
    },
    errors: {
      html: `<form><p id="vague" class="error">Please correct the field.</p>${field('a', 'Height')} ${field('b', 'Weight')}</form>
        <form>${field('c', 'Phone', 'aria-describedby="bare"')} <span id="bare" class="error">Phone is not valid</span></form>
        <form><fieldset><legend>Home</legend>${field('d', 'Town')}</fieldset><fieldset><legend>Work</legend>${field('e', 'Town')}</fieldset>
          <p id="either" class="error">Town is required.</p></form>
        <form><div>${field('f', 'Age')}<div id="loose" style="color:#c00">Age must be at least 18</div></div></form>
        <form>${field('g', 'Age', 'value="3" aria-describedby="gone"')}<span id="gone" class="error" hidden>Age must be at least 18</span></form>
        <form>${field('h', 'Age')}<span id="mute" class="error" aria-hidden="true">Age must be at least 18</span></form>
        <form>${field('red', 'Passport', 'aria-invalid="true" style="border:2px solid #c00"')}</form>`,
      found: found({
        'unclear-error': '#vague:medium:3.3.1 #bare:medium:3.3.1,3.3.3 #either',
        'untied-error': '#loose:medium:1.3.1',
        'hidden-error': '#g #mute #red:medium:3.3.1,1.4.1',
      }),
    },
    'pictures and recordings': {
      routes,
      html: `<img id="file" src="team_photo.svg" alt="IMG_2041.jpg"><img id="stem" src="team_photo.svg" alt="team_photo">
        <img id="filler" src="paper.svg" alt="Image 2"><input id="go" type="image" src="paper.svg" alt="click">
        <p id="sign" style="background:url(warning.svg) no-repeat;padding-left:30px">You can be fined for this.</p>
        <table><tr><th>Plan</th><th>Backups</th></tr><tr><td>Pro</td><td id="tick"><div style="background:url(tick.svg);height:20px"></div></td></tr></table>
        <audio id="talk" controls preload="none" src="talk.mp3"></audio><video id="film" controls preload="none" src="film.mp4"></video>
        <a id="clip" href="interview.mov">Interview with the mayor</a>`,
      found: found({
        'meaningless-alt': '#file:medium #stem #filler #go:high',
        'wordless-icon': '#sign:low #tick:medium',
        'uncaptioned-media': '#talk:medium:1.2.1 #film:medium:1.2.2 #clip:low',
      }),
    },
    'language, direction and type': {
      html: `<p id="french">${FRENCH}</p><p id="russian">Посылка уже в пути</p><p id="german" lang="de">${PROSE}</p>
        <p id="arabic" lang="ar">${ARABIC}</p><p id="english" dir="rtl">Apply for a visa</p>
        <p id="tiny" style="font-size:8px">Terms and conditions apply</p><p id="long">${LONG}</p>
        <p id="even" style="width:400px;text-align:justify">${LONG}</p><p id="tight" style="width:400px;line-height:1">${LONG}</p>`,
      found: found({
        'wrong-language': '#french:medium:3.1.2 #russian #german',
        'wrong-direction': '#arabic #english',
        'tiny-text': '#tiny',
        'long-lines': '#long:low:1.4.8',
        'justified-text': '#even',
        'tight-lines': '#tight',
      }),
    },
    'a page in another language than it declares, once': {
      html: `<p>${FRENCH}</p><p>${FRENCH}</p>`,
      found: {
        target: 'html',
        id: 'wrong-language',
        severity: 'high',
        summary: expect.stringContaining('is in French'),
      },
    },
    'labels that are each too short to tell their language': {
      html: '<p>Заказы клиентов</p><p>Настройки профиля</p><p>Сохранить изменения</p><p>Выйти</p>',
      found: found({ 'wrong-language': 'html:high' }),
    },
    'hints, marks and names that only some people get': {
      html: `<form><div><label for="a">Tax number</label><p id="hint" class="form-hint">It is on your payslip.</p><input id="a"></div>
          <div>${field('b', 'Name', 'aria-describedby="told"')}<p id="told" class="form-hint">As on your passport.</p></div>
          <div>${field('red', 'Passport', 'style="border:2px solid #c00"')}</div></form>
        <form>${field('c', 'Code', 'style="border:2px solid #c00"')}</form>
        <p>Order a new bin today<a id="stop" href="/bins">.</a></p><p id="key">The red ones are closed.</p>
        <iframe id="frame" title="iframe 1"></iframe><iframe title="Map of the depot"></iframe>`,
      found: found({
        'untied-hint': '#hint:low:1.3.1',
        'hidden-error': '#red:low',
        'ambiguous-link': '#stop:medium',
        'sensory-instruction': '#key:low:1.4.1',
        'meaningless-title': '#frame:medium:4.1.2',
      }),
    },
    'a title from a template': {
      document: page('').replace('<title>Test', '<title>Vite + React'),
      found: found({ 'meaningless-title': 'html:medium:2.4.2' }),
    },
    tables: {
      html: `<table id="grid">${RECORDS}</table>
        <table id="bold"><tr style="font-weight:bold"><td>Name</td><td>Age</td></tr>${row('td', 'Ann 31')}</table>
        <table id="ragged">${row('th', 'Name Age')}${RECORDS}</table>
        <table id="layout"><tr><td><a href="/">Home</a></td><td><h2>Welcome</h2></td></tr></table>
        <table id="denied" role="presentation">${row('th', 'Name Age Town')}${RECORDS}</table>
        <table id="tiers"><tr><th>Name</th><th colspan="2">Details</th></tr>${row('th', 'First Age Town')}${RECORDS}</table>
        <table id="heads">${row('th', 'Name Age')}${row('th', 'Ann 31')}</table>
        <table id="nest">${row('th', 'Team People')}<tr><td>Red</td><td><table>${row('th', 'Name Age Town')}${RECORDS}</table></td></tr></table>
        <table id="levels">${row('th', 'Region Town Bins')}<tr><th rowspan="2">North<th>Leeds<td>3<tr><th>York<td>4</table>`,
      found: found({
        'table-without-headers': '#grid:low #bold:medium',
        'ragged-table': '#ragged:medium',
        'layout-table': '#layout:low #denied:medium',
        'tangled-headers': '#tiers #heads #nest #levels',
      }),
    },
  },
  fine: {
    'large text, dashes and moved boxes that mean what they show': `<h2>Delivery</h2>
      <p style="font-size:24px">Fast and free</p><p>${PROSE}</p>
      <div style="font:bold 32px sans-serif">£49 a month</div><p>${PROSE}</p>
      <div><div><b>Ann Smith</b></div><div>${PROSE}</div></div>
      <ul><li>- Apples</li><li>- Pears</li><li>- Plums</li></ul><pre>* one\n* two\n* three</pre>
      <p>Press the green Pay button, or use the link on the right called Help.</p><p>1. Wash</p><p>5. Rinse</p><p>2. Dry</p>
      <div style="overflow:hidden"><span style="float:right">Today</span><span>Ann</span> <span>wrote</span></div>
      <div style="display:flex;flex-direction:column"><h2>Story</h2><p style="order:-1">News</p></div>
      <div role="log" style="display:flex;flex-direction:column-reverse"><p>Bye</p><p>Fine</p><p>Hello</p></div>
      <style>[data-note]::after{content:attr(data-note)}</style><p data-note="Optional">Extras </p>`,
    'links that say enough': `<p><a href="/a">Read more<span style="position:absolute;left:-999px"> about rugby</span></a></p>
      <p><a href="/b" aria-label="Read more about golf">Read more</a> <a href="#more" aria-expanded="false">More</a></p>
      <ul><li>Ann <a href="/1">Edit</a></li><li>Bo <a href="/2">Edit</a></li></ul>
      <a href="#">Back to top</a><ol><li><a href="#">Guide</a><li><a href="#use">Use</a></ol>
      <p><a href="/shop">Shop</a> <a href="/shop/">Shop</a></p>
      <p>You can read all about <a href="/e" style="color:inherit">our history</a> and
        <a href="/f" style="color:inherit;text-decoration:none;font-weight:bold">our plans</a> and
        <a href="/g" style="color:#36c;text-decoration:none">our people</a> at
        <a href="/i" style="color:#600;text-decoration:none">https://example.org/people</a>.</p>
      <p><a href="javascript:go()" role="button">Send</a> <a href="/h" target="_blank">Partners (opens in a new tab)</a></p>`,
    'forms that are in order': `<form><p style="color:#c00">Fields marked * are required</p>
        <fieldset><legend>Home</legend>${field('a', 'Town', 'placeholder="Leeds"')}</fieldset>
        <fieldset><legend>Work</legend>${field('b', 'Town')}</fieldset>
        <div role="radiogroup" aria-label="Do you smoke?">${radios('smoke', 'Yes', 'No')}</div>
        <p>${field('c', 'Weight')} <label for="c">kg</label></p>
        <p><input id="d" placeholder="Email"><label for="d">Email</label><input aria-label="Code" placeholder="Code"></p>
        <fieldset style="border:0" disabled>${field('e', 'Plan')} ${field('f', 'Price')}</fieldset></form>
      <form><p class="error">Please correct the fields below.</p>
        ${field('g', 'Age', 'aria-invalid="true" aria-describedby="g1" style="border:2px solid #c00"')}
        <span id="g1" class="error">Invalid age. It must be at least 18.</span>
        ${field('h', 'Email', 'aria-describedby="h1"')} <span id="h1" class="error">Invalid email</span>
        ${field('i', 'Name', 'aria-describedby="i1"')} <span id="i1" class="error" hidden>Name is required</span></form>
      <form><p class="error">Sign-in failed. Try again later.</p>${field('j', 'User')} ${field('k', 'Password')}</form>`,
    'pictures and recordings with their words': {
      routes,
      html: `<img src="team_photo.svg" alt="Photo of the team"><img src="paper.svg" alt="paper"><img src="paper.svg" alt="">
        <a href="/" aria-label="Home"><img src="paper.svg" alt="image"></a>
        <p style="background:url(warning.svg) no-repeat">Warning: you can be fined.</p><p style="background:url(paper.svg)">Hello</p>
        <video controls preload="none" src="a.mp4"><track kind="captions"></video><video muted controls preload="none" src="b.mp4"></video>
        <audio controls preload="none" src="talk.mp3"></audio><details><summary>Transcript</summary>Hello</details>`,
    },
    'names, filler, formulas and marked passages': `<p>${PROSE}</p><p lang="fr">${FRENCH}</p><p lang="ar" dir="rtl">${ARABIC}</p>
      <p>Русский</p><p>α β γ δ</p><p lang="ru-Latn">Posylka uzhe v puti</p><p><code>${FRENCH}</code></p>
      <p style="width:500px">Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore et dolore
        magna aliqua. Duis aute irure dolor in reprehenderit in voluptate velit esse, sunt in culpa qui id est laborum.</p>
      <p dir="rtl" style="text-overflow:ellipsis;overflow:hidden">home / ann / notes</p>
      <p>Sale <span style="font-size:9px">New</span><sup style="font-size:7px">see note two</sup></p>`,
    'tables that are what they seem': `<table>${row('th', 'Name Age Town')}${RECORDS}<tr><td colspan="99">No more</td></tr></table>
      <table>${row('th', 'Town Name')}<tr><td rowspan="2">Leeds</td><td>Ann</td></tr>${row('td', 'Bo')}${row('td', 'York Cy')}</table>
      <table>${row('td', 'Total 12')}${row('td', 'Tax 2')}${row('td', 'Due 14')}</table>
      <table role="presentation"><tr><td><a href="/">Home</a></td><td><h2>Welcome</h2></td></tr></table>`,
  },
});
