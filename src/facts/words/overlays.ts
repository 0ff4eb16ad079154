// The words that tell one kind of overlay from another.

/** Parts of words, by language, that a request for consent uses. */
const CONSENT_WORDS = {
  en: ['cookie', 'consent', 'your privacy'],
  de: ['einwillig', 'ihre privatsphäre'],
  fr: ['traceurs', 'votre vie privée'],
  es: ['su privacidad', 'tu privacidad'],
  pt: ['sua privacidade'],
  it: ['consenso', 'tua privacy'],
  nl: ['toestemming', 'uw privacy'],
  ru: ['куки', 'согласие на обработку'],
  ja: ['クッキー'],
  zh: ['隐私设置', '隱私設定'],
  ko: ['쿠키'],
  ar: ['تعريف الارتباط', 'الكوكيز'],
};

export const CONSENT = new RegExp(Object.values(CONSENT_WORDS).flat().join('|'), 'iu');

/** What authors call such things in tags, ids and classes, whatever the framework. */
export const HINTS = {
  dialog: /modal|dialog|lightbox/i,
  menu: /drop-?down|menu|popover|popup|flyout|suggest|autocomplete|typeahead|picker/i,
  tooltip: /tooltip/i,
  toast: /toast|snackbar|notification/i,
  drawer: /drawer|off-?canvas/i,
};
