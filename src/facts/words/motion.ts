// The words on controls that stop what moves or changes.
import { lexicon } from './lexicon.js';

/** These can be meant for motion anywhere on the page. */
export const STOPS_MOTION = lexicon({
  en: 'pause*, stop, freeze, autoplay, auto-play, auto play, auto-refresh, auto refresh, auto-update, live updates, animation*, motion',
  de: 'pausieren, anhalten, stopp*',
  fr: 'arrêter, suspendre',
  es: 'pausa*, detener, parar',
  pt: 'interromper',
  it: 'ferma, interrompi',
  nl: 'pauze*',
  ru: 'пауза, остановить, приостановить, стоп',
  ja: '停止',
  zh: '暂停, 暫停',
  ko: '정지, 멈춤',
  ar: 'إيقاف',
});

/** These count only beside the thing that moves. */
export const TAMES_MOTION = lexicon({
  en: 'hide, close, dismiss, play, resume, frequency, interval, speed, changes, updates, live',
  de: 'ausblenden, schließen, abspielen, intervall',
  fr: 'masquer, fermer, lecture, fréquence',
  es: 'ocultar, cerrar, reproducir, frecuencia',
  pt: 'fechar, reproduzir, frequência',
  it: 'nascondi, chiudi, riproduci, frequenza',
  nl: 'verbergen, sluiten, afspelen',
  ru: 'скрыть, закрыть, частота',
  ja: '非表示, 閉じる, 再生',
  zh: '隐藏, 关闭, 播放',
  ko: '숨기기, 닫기, 재생',
  ar: 'إخفاء, إغلاق, تشغيل',
});
