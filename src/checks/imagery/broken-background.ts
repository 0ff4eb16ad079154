import { groupBy } from '../../core/collections.js';
import { areaOf } from '../../core/geometry.js';
import { backgroundsOf, backgroundUrlsOf } from '../../facts/pictures.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../check.js';
import { lastingPath } from '../console/lasting-message.js';
import { notLoaded, troubleOf, UNREADABLE_PICTURE, withheld } from '../requests.js';

export const brokenBackground = defineCheck({
  id: 'broken-background',
  title: 'A background picture failed to load',
  category: 'imagery',
  severity: 'medium',
  why: 'The place of the picture is blank, and text that was meant to stand on it may be unreadable.',
  fix: 'Correct the address in `url()`, which counts from the style sheet and not from the page, or restore the file.',
  needs: ['page', 'network'],

  *run({ page, network, ask }) {
    const uses = backgroundsOf(page).flatMap((node) =>
      backgroundUrlsOf(node).map((url, layer) => ({ node, layer, url: url.replace(/#.*/s, '') })),
    );
    if (uses.length === 0) yield INAPPLICABLE;
    const requests = new Map(network.map((request) => [request.url, request]));

    for (const [url, group] of groupBy(uses, (use) => use.url)) {
      const request = requests.get(url);
      if (!request) continue;
      const { node, layer } = group.reduce((a, b) => (areaOf(b.node.box) > areaOf(a.node.box) ? b : a));
      if (request.outcome === 'withheld' || request.outcome === 'open') {
        const what = 'A background picture';
        yield undecided(node, request.outcome === 'open' ? `${what} was still loading.` : withheld(what));
        continue;
      }
      // The server of a single-page app answers any address with its page, and with status 200.
      const isUnreadable = () => layer === 0 && ask('picture', { node: node.index })?.width === 0;
      const reason = troubleOf(request) ?? (isUnreadable() && UNREADABLE_PICTURE);
      if (!reason) continue;
      yield fail(node, {
        ...notLoaded(url, reason, request.status),
        // The picture is the cause, whichever of the elements that use it is the largest.
        groupLocator: `background ${lastingPath(url)}`,
        suspects: [{ node, properties: ['background-image'] }],
      });
    }
  },
});
