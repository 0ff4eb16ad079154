// What tells languages apart: their scripts, and the small words that no text in them does without.
import { wordSet } from '../roles.js';

/** The languages that are written in each script. Those of Latin are the ones in `COMMON_WORDS` and `OTHER_LATIN`. */
export const LANGUAGES_OF_SCRIPT = {
  Arabic: wordSet('ar fa ur ps sd ug ku ckb ks pa ms az uz kk'),
  Hebrew: wordSet('he iw yi'),
  Cyrillic: wordSet('ru uk be bg sr mk kk ky mn tg tt uz bs az'),
  Greek: wordSet('el grc'),
  Han: wordSet('zh ja ko yue'),
  Hiragana: wordSet('ja'),
  Hangul: wordSet('ko'),
  Thai: wordSet('th'),
  Devanagari: wordSet('hi mr ne sa'),
  Bengali: wordSet('bn as'),
  Tamil: wordSet('ta'),
  Armenian: wordSet('hy'),
  Georgian: wordSet('ka'),
};

export const OTHER_LATIN = wordSet(
  'af ca cs cy da et eu fi ga gl hr hu id is lt lv nb nn no pl ro sk sl sq sv sw tr vi',
);

/** Words that are also those of "lorem ipsum", such as "et", "in" and "non", are left out. */
export const COMMON_WORDS = {
  en: wordSet(`the and of to is are was were that this with for you your from have has will not be by it on at or we
    our can they which their an as if`),
  de: wordSet(`der die das und ist sind nicht ein eine einen einer mit für von zu den dem des auf sie wir ich auch
    werden wird oder bei nach ihre sich im`),
  fr: wordSet(`le la les des du un une sont pour dans avec sur pas vous nous que ce cette au aux votre vos je il elle
    ne ou être mais de en`),
  es: wordSet(`el la los las del un una es son para con por que no su sus al como más este esta pero y de en se lo
    está muy`),
  pt: wordSet(`o os as do da dos das um uma é são para com por que não seu sua ao como mais este esta em na no você
    de se`),
  it: wordSet(`il lo la gli le della delle dei del un una è sono per con che di questo questa più anche come nel
    alla si da al`),
  nl: wordSet(`de het een en van is zijn niet met voor op dat die te u uw wij je ook worden wordt of bij naar aan
    om deze`),
};
