// What links say that do something when they are opened. Addresses spell the words without accents.
import { lexicon } from './lexicon.js';

export const SIGNING_OUT = lexicon({
  en: 'log out, logout, log off, logoff, sign out, signout, sign off, signoff, log me out, sign me out, end session',
  de: 'abmelden, abmeldung, ausloggen',
  fr: 'déconnexion, deconnexion, déconnecter, deconnecter',
  es: 'cerrar sesión, cerrar sesion, cerrar la sesión, salir, desconectar*',
  pt: 'sair, terminar sessão, encerrar sessão',
  it: 'esci, disconnetti*',
  nl: 'uitloggen, afmelden, log uit',
  ru: 'выйти, выход',
  ja: 'ログアウト, サインアウト',
  zh: '退出, 登出, 注销',
  ko: '로그아웃',
  ar: 'تسجيل الخروج, خروج',
});

/** Beyond the verbs that destroy something of worth: a crawl changes nothing at all. */
export const CHANGING = lexicon({
  en: `remove, del, trash, unsubscribe, disconnect, add to cart, add to basket, cart add, cart clear, clear cart,
    empty cart, empty basket, mark ~ read`,
  de: 'entfernen, loeschen, loschen, abbestellen',
  fr: 'retirer, effacer, désabonner, desabonner',
  es: 'borrar, quitar, darse de baja',
  pt: 'remover, apagar',
  it: 'rimuovi, cancella',
  nl: 'wissen, uitschrijven',
  ru: 'отписаться',
  zh: '移除',
});
