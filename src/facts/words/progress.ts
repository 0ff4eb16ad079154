// Words by which a page says that it is at work.
import { countWords, lexicon } from './lexicon.js';
import { LOADING } from './messages.js';

const MAX_WORDS = 6;

const WORKING = lexicon({
  en: `saving, sending, submitting, processing, searching, uploading, downloading, creating, deleting, removing,
    adding, updating, checking, verifying, validating, connecting, signing, logging, joining, working, preparing,
    generating, importing, exporting, placing, applying, refreshing, thinking, redirecting`,
  de: 'wird, speichern, senden, suche läuft',
  fr: 'enregistrement, envoi, traitement, recherche',
  es: 'guardando, enviando, procesando, buscando',
  pt: 'salvando, processando',
  it: 'salvataggio, invio',
  nl: 'bezig',
  ru: 'сохранение, отправка, обработка',
  ja: '保存中, 送信中, 処理中',
  zh: '正在, 保存中, 提交中',
  ko: '저장 중, 전송 중, 처리 중',
  ar: 'جار, جاري',
});

/** "Loading" or "Saving changes…", but neither "Loading dock" nor an order whose status is "Processing". */
export function saysWorking(text: string): boolean {
  if (countWords(text) > MAX_WORDS) return false;
  return /(…|\.\.\.)$/.test(text) ? LOADING.leads(text) || WORKING.leads(text) : LOADING.is(text);
}
