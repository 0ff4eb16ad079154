import { quote } from '../../core/text.js';
import { bareUrl } from '../../core/url.js';
import { isVisible } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE, requestSymptom, undecided } from '../check.js';

export const brokenImage = defineCheck({
  id: 'broken-image',
  title: 'An image failed to load',
  category: 'imagery',
  severity: 'medium',
  why: 'People see a placeholder or a gap where the picture should be.',
  fix: 'Correct the image’s address or restore the file, and show a fallback when it is missing.',
  needs: ['page', 'network'],

  *run({ page, network }) {
    const images = page.elements.filter((element) => element.image && isVisible(element));
    if (images.length === 0) yield INAPPLICABLE;
    const requests = new Map(network.map((request) => [request.url, request]));

    for (const element of images) {
      const { state, url = '' } = element.image ?? {};
      const request = requests.get(url);
      if (state === 'pending') yield undecided(element, 'An image was still loading.');
      if (state !== 'broken') continue;
      if (request?.outcome === 'withheld') {
        yield undecided(element, 'An image is on a host that --local-only withholds.');
        continue;
      }
      const { status = 0, error } = request ?? {};
      const reason =
        status >= 400 ? `status ${status}` : (error ?? 'not a picture that the browser can read');
      const name = url.startsWith('data:') ? 'An inline image' : quote(bareUrl(url).split('/').at(-1) || url);
      yield fail(element, {
        summary: `${name} did not load (${reason}).`,
        measured: status >= 400 ? { status } : { error: reason },
        explains: [requestSymptom(url)],
      });
    }
  },
});
