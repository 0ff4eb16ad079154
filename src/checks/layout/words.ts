// The words on controls that bring hidden content into view.

const anyOf = (words: Record<string, string[]>): string => Object.values(words).flat().join('|');

const MORE = {
  en: ['\\bmore\\b', 'expand', '(show|see|view|read) (all|full|the rest)', 'continue reading', 'read on'],
  de: ['\\bmehr\\b', 'weiterlesen', 'alles? anzeigen', 'aufklappen'],
  fr: ['\\bplus\\b', 'la suite', 'tout (voir|afficher)'],
  es: ['más', 'ver todo', 'seguir leyendo'],
  pt: ['\\bmais\\b', 'ver tudo'],
  it: ['di più', '\\baltro\\b', '(mostra|leggi) tutto', 'espandi'],
  nl: ['\\bmeer\\b', 'lees verder', 'alles tonen'],
  ru: ['ещё', 'еще', 'далее', 'подробнее', 'развернуть', 'показать (всё|все|полностью)'],
  ja: ['もっと', '続き', 'さらに', 'すべて表示'],
  zh: ['更多', '展开', '展開', '全文'],
  ko: ['더 ?보기', '펼치기'],
  ar: ['المزيد', 'عرض الكل'],
};

const STEP = {
  en: ['\\bnext\\b', '\\bprev', '\\bslide', 'scroll (left|right)'],
  de: ['\\bweiter\\b', 'nächste', 'vorherige'],
  fr: ['suivant', 'précédent'],
  es: ['siguiente', 'anterior'],
  pt: ['próxim', 'seguinte'],
  it: ['successiv', 'precedente', 'avanti'],
  nl: ['volgende', 'vorige'],
  ru: ['следующ', 'предыдущ', 'вперёд'],
  ja: ['次へ', '前へ', '次の'],
  zh: ['下一', '上一'],
  ko: ['다음', '이전'],
  ar: ['التالي', 'السابق'],
};

const CLOSE = {
  en: ['close', 'dismiss', 'got it', 'no,? thanks'],
  de: ['schließen'],
  fr: ['fermer'],
  es: ['cerrar'],
  pt: ['fechar'],
  it: ['chiudi'],
  nl: ['sluiten'],
  ru: ['закрыть'],
  ja: ['閉じる'],
  zh: ['关闭', '關閉'],
  ko: ['닫기'],
  ar: ['إغلاق'],
};

export const CLOSES = new RegExp(`^[x×✕✖]$|(^|[-_ ])(${anyOf(CLOSE)})($|[-_ ])`, 'iu');
export const OFFERS_MORE = new RegExp(`^(…|\\.\\.\\.)|${anyOf(MORE)}`, 'iu');
export const STEPS_THROUGH = new RegExp(`^[‹›«»<>←→❮❯◀▶]$|${anyOf(STEP)}`, 'iu');

/** What authors call a box whose content a script moves, whatever the framework. */
export const MOVED_BY_SCRIPT = /carousel|slide(r|show|s)?\b|swip|marquee|ticker|scroll|\brail|_rail/i;
