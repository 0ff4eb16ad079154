import { expect, test } from 'vitest';
import { capturePage } from '../support/browser.js';
import { page } from '../support/site.js';

test('a console format is filled in, so that errors logged through one format stay apart', async () => {
  const { tab } = await capturePage(
    page(`<script>
      console.error('%o\\n\\n%s', new RangeError('No such row'), 'In <Table>');
      console.error('%cShop%c %d%% of %s', 'color:red', '', 40, 'orders', { id: 1 });
      console.error('100% of %s');
    </script>`),
  );
  expect(tab.traffic.console.map(({ text }) => text.split('\n')[0])).toEqual([
    'RangeError: No such row',
    'Shop 40% of orders {id: 1}',
    '100% of %s',
  ]);
});
