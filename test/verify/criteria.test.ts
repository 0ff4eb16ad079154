import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prepareAsserts } from '../../src/checks/asserts/index.js';
import { parseCriteria } from '../../src/formats/criteria/read.js';
import { renderVerdict } from '../../src/report/verdict.js';
import { fileNameOf } from '../../src/workflows/verify/screens.js';

const read = (inner) => parseCriteria(`<visual_criteria>${inner}</visual_criteria>`).criteria;
const withAssert = (attributes) => `<criterion id="a" weight="1">Text <assert ${attributes}/></criterion>`;

test('reads the first block of an epic, as people write it', () => {
  const { criteria, warnings } = parseCriteria(`See the \`<visual_criteria>\` below.
<done_when><criterion id="1" weight="2" verify="make">Builds.</criterion></done_when>
\`\`\`xml
<visual_criteria version="2">
  <criterion id="small" weight="3" threshold='2' screen="Orders">
    <screen> Stock &amp; more </screen><screen>orders</screen>
    Type <13pt & "hints" keep ≥ 4:1, &lt;b&gt; <b>too</b>, at any <screen size.
    <assert kind="contrast" selector="ul > li[title='a<b']" min="4.5:1">
    <assert kind="colour-only" selector=".go" colour="green"></assert>
  <!-- <criterion id="old" weight="1">Gone.</criterion> -->
  <Criterion ID=“left-open” weight=2 judge="none" note="x"><![CDATA[<assert>]]><assert kind=in-view selector=li min=2/></Criterion>
</visual_criteria>
\`\`\`
<visual_criteria><criterion id="later" weight="1">No.</criterion></visual_criteria>`);
  expect(criteria).toEqual([
    {
      id: 'small',
      weight: 3,
      threshold: 2,
      text: 'Type <13pt & "hints" keep ≥ 4:1, <b> <b>too</b>, at any <screen size.',
      screens: ['Orders', 'Stock & more'],
      asserts: [
        { kind: 'contrast', selector: "ul > li[title='a<b']", min: 4.5 },
        { kind: 'color-only', selector: '.go', color: 'green' },
      ],
      needsJudge: true,
    },
    {
      id: 'left-open',
      weight: 2,
      threshold: 2,
      text: '<assert>',
      screens: [],
      asserts: [{ kind: 'in-view', selector: 'li', min: 2 }],
      needsJudge: false,
    },
  ]);
  expect(warnings).toEqual([expect.stringContaining('note of criterion "left-open"')]);
});

test.each(['', '# Epic', '<visual_criteria/>', '<visual_criteria> To do </visual_criteria>'])(
  '%j has no criteria',
  (text) => expect(parseCriteria(text).criteria).toEqual([]),
);

test.each([
  ['<criterion weight="1">T</criterion>', 'criterion 1 has no id'],
  ['<criterion id="a" weight="1">T</criterion>'.repeat(2), '"a" is repeated'],
  ['<criterion id="a" weight="1"><screen>Home</screen></criterion>', 'has no text'],
  ['<criterion id="a">T</criterion>', 'has no weight'],
  ...['0', '1.5', '-1', 'high', ''].map((weight) => [
    `<criterion id="a" weight="${weight}">T</criterion>`,
    'has weight',
  ]),
  ...['3', '-1', ''].map((least) => [
    `<criterion id="a" weight="2" threshold="${least}">T</criterion>`,
    'from 0 to 2',
  ]),
  ['<criterion id="a" weight="1" weight="2">T</criterion>', 'weight twice'],
  ['<criterion id="a weight="1">T</criterion>', 'cannot read the tag'],
  ['<criterion id="a" weight="1">T <asert kind="contrast"/></criterion>', 'cannot read the tag'],
  ['<criterion id="a" weight="1" judge="none">T</criterion>', 'and no assert'],
  ['<criterion id="a" weight="1" judge="off">T</criterion>', 'only "none"'],
  ['<assert kind="no-finding" check="x"/>', 'outside any criterion'],
  ['<criterion id="a" weight="1">T <screen>Home</criterion>', 'a screen is not written as'],
  ['<criterion id="a" weight="1">T <screen name="Home"/></criterion>', 'a screen is not written as'],
  [withAssert('kind="constructor"'), 'unknown kind'],
  [withAssert('kind="contrast" selector="p" min="3" max="9"'), 'unknown attribute max'],
  [withAssert('kind="contrast" min="3"'), 'has no selector'],
  [withAssert('kind="contrast" selector="p" min="45"'), 'from 1 to 21'],
  [withAssert('kind="in-view" selector="p" min="0"'), 'whole number from 1'],
  [withAssert('kind="color-only" selector="p" color="brand"'), 'opaque CSS colour'],
  [withAssert('kind="in-view" selector="p >" min="1"'), 'not valid CSS'],
  [withAssert('kind="no-finding" check="text-overlaps"'), 'did you mean text-overlap?'],
])('refuses %s', async (inner, detail) => {
  await expect(async () => prepareAsserts(read(inner))).rejects.toMatchObject({
    name: 'InvalidCriteria',
    message: expect.stringContaining(detail),
  });
});

test('no text in a criterion loses the next one', () => {
  const text = fc.string({ unit: fc.constantFrom(...'<>&"\'/= ab1;#≤\n') });
  fc.assert(
    fc.property(text, (words) => {
      const both = read(
        `<criterion id="a" weight="1">T${words}</criterion><criterion id="b" weight="1">B</criterion>`,
      );
      expect(both.map(({ id }) => id)).toEqual(['a', 'b']);
    }),
  );
});

test('the verdict escapes all that it repeats', () => {
  expect(
    renderVerdict({
      decision: 'REJECT',
      commit: 'abc1234',
      epic: 7,
      scores: [{ criterion: 'a"<', weight: 2, threshold: 1, earned: 0, graded: true }],
      findings: [{ criterion: 'a', screen: 'Q & A', source: 'model', text: '"x"</finding>\n\u0007\ud800🙂' }],
      reasoning: ['0 < 1'],
    }),
  ).toBe(`<visual_verdict decision="REJECT" commit="abc1234" epic="7">
  <scores>
    <score criterion="a&quot;&lt;" weight="2" threshold="1" earned="0"/>
  </scores>
  <findings>
    <finding criterion="a" screen="Q &amp; A">
      "x"&lt;/finding&gt; 🙂
    </finding>
  </findings>
  <reasoning>
    0 &lt; 1
  </reasoning>
</visual_verdict>
`);
});

test('names become one safe segment of a path', () => {
  expect(['Basket', '/', '/cart/2?x=1', '../../up', 'C:\\x', 'NUL', '設定'].map(fileNameOf)).toEqual([
    'Basket',
    'index',
    'cart-2-x-1',
    'up',
    'C-x',
    'NUL_',
    '設定',
  ]);
});
