import { memoise } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { isPerceived, referencesOf } from '../../../facts/fields.js';
import { nameOf } from '../../../facts/names.js';
import { childElementsOf, type Page, type PageNode } from '../../../facts/page.js';
import { TRANSCRIPT } from '../../../facts/words/meaning.js';
import { controlAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';
import { linksOf, readingOf } from './reading.js';

const AUDIO_FILE = /\.(mp3|m4a|wav|oga|ogg|opus|flac|aac|wma)$/i;
const VIDEO_FILE = /\.(mp4|m4v|mov|webm|ogv|avi|wmv|mkv|mpe?g)$/i;

/** The text that speaks of a transcript or of captions. */
const offersOf = memoise((page: Page) =>
  readingOf(page).flatMap(({ runs }) =>
    runs.filter(({ text }) => TRANSCRIPT.has(text)).map(({ node }) => node),
  ),
);
const hasLinkedOffer = memoise((page: Page) => offersOf(page).some(controlAround));

/** A transcript follows its recording, or a link or button leads to it. */
function hasWords(media: PageNode): boolean {
  const lastOffer = offersOf(media.page).at(-1);
  return (
    referencesOf(media, 'aria-describedby', 'aria-details').length > 0 ||
    TRANSCRIPT.has(nameOf(media)) ||
    hasLinkedOffer(media.page) ||
    (lastOffer !== undefined && lastOffer.index > media.index)
  );
}

/** A track is one of subtitles unless it says otherwise. */
const hasTrack = (media: PageNode): boolean =>
  childElementsOf(media).some(
    ({ tag, attrs }) => tag === 'track' && /^(captions|subtitles)$/i.test(attrs.kind ?? 'subtitles'),
  );

const hasSource = (media: PageNode): boolean =>
  [media, ...childElementsOf(media)].some(({ attrs }) => attrs.src);

export const uncaptionedMedia = defineCheck({
  id: 'uncaptioned-media',
  title: 'A recording has no captions or transcript',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.2.1', '1.2.2'],
  why: 'People who cannot hear it have no other way to what it says.',
  fix: 'Give a video a <track kind="captions">, and link to a transcript beside a sound recording.',
  needs: ['page'],

  *run({ page }) {
    for (const media of page.elements) {
      if (media.tag !== 'audio' && media.tag !== 'video') continue;
      // One without controls is a backdrop, or belongs to a player that may draw captions itself.
      if (!('controls' in media.attrs) || 'muted' in media.attrs || !isPerceived(media) || !hasSource(media))
        continue;
      if (hasTrack(media) || hasWords(media)) continue;
      yield media.tag === 'audio'
        ? fail(media, {
            summary: 'The page offers no transcript of this recording.',
            rule: { wcag: ['1.2.1'] },
          })
        : fail(media, {
            summary: 'The video has no track of captions, and the page speaks of none.',
            rule: { wcag: ['1.2.2'] },
          });
    }

    for (const link of linksOf(page)) {
      const path = link.attrs.href?.replace(/[?#].*/s, '') ?? '';
      const isAudio = AUDIO_FILE.test(path);
      if (!(isAudio || VIDEO_FILE.test(path)) || 'download' in link.attrs || hasWords(link)) continue;
      yield fail(link, {
        summary: `It leads to ${quote(path.replace(/.*\//s, ''), 40)}, and the page offers no transcript or captions.`,
        rule: { severity: 'low', wcag: [isAudio ? '1.2.1' : '1.2.2'] },
      });
    }
  },
});
