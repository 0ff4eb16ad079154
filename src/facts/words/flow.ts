// What pages say in the course of a task.
import { lexicon } from './lexicon.js';

/** Looser than `FAILING`: enough to show that a page has owned up to a failure that is known to have happened. */
export const REGRETTING = lexicon({
  en: `error*, fail*, sorry, oops, whoops, uh oh, problem*, trouble, wrong, unavailable, not available, offline, retry,
    again later, can't, cannot, didn't, did not, wasn't, not saved, not sent, unexpected*, not allowed, too many,
    forbidden, unauthori*ed, already, must, expired`,
  de: 'fehler*, leider, problem*, nicht verfügbar, erneut',
  fr: 'erreur*, désolé*, problème*, indisponible, réessaye*',
  es: 'lo sentimos, problema*, no disponible, de nuevo, reintentar',
  pt: 'erro, desculpe, indisponível, novamente',
  it: 'errore, spiacenti, non disponibile, riprova',
  nl: 'fout*, helaas, probleem, niet beschikbaar, opnieuw',
  ru: 'ошибк*, извините, недоступ*, повторите',
  ja: 'エラー, 申し訳, できません, 再試行, もう一度',
  zh: '抱歉, 无法, 重试, 不可用',
  ko: '오류, 죄송, 다시 시도',
  ar: 'عذرا, مشكلة, غير متاح, مرة أخرى',
});

/** Whole messages that say no more than that something failed. */
export const BARE_FAILURE = lexicon({
  en: `error, failed, failure, oops, whoops, sorry, uh oh, invalid, invalid input, invalid data, invalid request,
    bad request, unknown error, unexpected error, an error occurred, an error has occurred, there was an error,
    an unknown error occurred, an unexpected error occurred, an unexpected error has occurred, something went wrong,
    there was a problem, request failed, operation failed, action failed, validation failed, validation error,
    server error, internal error, internal server error, unprocessable entity, code, error code, status, http`,
  de: 'fehler, fehlgeschlagen, unbekannter fehler, ein fehler ist aufgetreten, etwas ist schiefgelaufen',
  fr: "erreur, échec, erreur inconnue, une erreur est survenue, une erreur s'est produite",
  es: 'error desconocido, algo salió mal, se ha producido un error, ha ocurrido un error',
  pt: 'erro, ocorreu um erro, algo deu errado',
  it: 'errore, si è verificato un errore, qualcosa è andato storto',
  nl: 'fout, er is een fout opgetreden, er is iets misgegaan',
  ru: 'ошибка, произошла ошибка, неизвестная ошибка',
  ja: 'エラー, エラーが発生しました',
  zh: '错误, 出错了, 发生错误, 操作失败',
  ko: '오류, 오류가 발생했습니다',
  ar: 'خطأ, حدث خطأ',
});

/** What an icon can mean without a label, and the names that icon sets give to those pictures. */
export const COMMON_ICON = lexicon({
  en: `search, find, magnif*, close, dismiss, cancel, clear, x, xmark, times, cross, menu, bars, hamburger, burger,
    navigation, nav, navbar, sidebar, drawer, more, options, actions, ellipsis, dots, kebab, home, house, back, forward, next,
    previous, prev, first, last, arrow*, chevron*, caret*, angle, up, down, left, right, top, expand, collapse, add, new, create,
    plus, minus, increase, decrease, increment, decrement, remove, delete, destroy, trash, bin, edit, rename, pencil, pen,
    settings, preferences, gear*, cog*, cart, basket, bag, user, person, account, profile, avatar, play, pause,
    stop, mute, unmute, volume, print*, share, download, upload, attach*, paperclip, send, submit, mail, email, envelope,
    phone, call, chat, comment*, help, question, info*, bell, notification*, heart, like, unlike, star*, favo*rite*,
    wishlist, bookmark, save, check*, done, confirm, complete*, refresh, reload, undo, redo, copy, clipboard, calendar, date,
    filter*, sort, zoom, fullscreen, full screen, maximi*e, minimi*e, eye, show, hide, password, theme, dark, light, sun, moon,
    bold, italic, underline, link, lock, camera, mic*, location, language, globe, slide, page, logo, github, google,
    apple, facebook, twitter, linkedin, instagram, youtube`,
  de: 'such*, schließen, menü, mehr, zurück, weiter, hinzufügen, löschen, entfernen, bearbeiten, einstellungen, warenkorb, konto, hilfe',
  fr: 'recherche*, fermer, retour, suivant, précédent, ajouter, supprimer, modifier, paramètres, panier, compte, aide',
  es: 'buscar, cerrar, menú, más, atrás, siguiente, anterior, añadir, eliminar, editar, ajustes, carrito, cuenta, ayuda',
});

/** Labels that ask for further content, which may well take the control's place. */
export const OFFERING_MORE = lexicon({
  en: 'more, load, show, view, see, read, expand, add, another, older, earlier, next, continue',
  de: 'mehr, weiter*, laden, anzeigen, hinzufügen',
  fr: 'plus, suite, charger, afficher, voir, ajouter',
  es: 'más, cargar, mostrar, ver, añadir',
  pt: 'mais, carregar, adicionar',
  it: 'altr*, carica, mostra, aggiungi',
  nl: 'meer, toon, toevoegen',
  ru: 'ещё, еще, показать, добавить',
  ja: 'さらに, もっと, 表示, 追加',
  zh: '更多, 显示, 添加',
  ko: '더, 추가',
  ar: 'مزيد, المزيد, عرض, إضافة',
});
