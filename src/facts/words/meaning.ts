// Words that stand where a meaning should, and words that give one.
import { lexicon } from './lexicon.js';

/** Link texts that fit any link. */
export const VAGUE_LINK = lexicon({
  en: `click here, click, here, tap here, press here, go here, see here, this, this link, this page, link, more,
    read more, learn more, see more, view more, find out more, more info, more information, more details, details,
    continue reading, read on`,
  de: 'hier, hier klicken, klicken sie hier, mehr, mehr erfahren, mehr lesen, weiterlesen',
  fr: 'ici, cliquez ici, en savoir plus, lire la suite, voir plus',
  es: 'aquí, clic aquí, haga clic aquí, haz clic aquí, leer más, ver más, más información',
  pt: 'aqui, clique aqui, leia mais, saiba mais, ver mais',
  it: 'qui, clicca qui, leggi di più, scopri di più, leggi tutto',
  nl: 'klik hier, lees meer, lees verder, meer info',
  ru: 'здесь, тут, нажмите здесь, подробнее, читать далее',
  ja: 'こちら, ここ, ここをクリック, 詳細, 続きを読む, もっと見る',
  zh: '点击这里, 这里, 更多, 了解更多, 阅读更多',
  ko: '여기, 여기를 클릭, 더보기, 자세히 보기',
  ar: 'هنا, اضغط هنا, انقر هنا, اقرأ المزيد',
});

/** Text alternatives that fit any picture. */
export const FILLER_ALT = lexicon({
  en: `image, img, an image, picture, pic, photo, photograph, graphic, icon, thumbnail, thumb, banner, spacer, blank,
    empty, placeholder, placeholder image, image placeholder, untitled, alt, alt text, alternative text, image alt,
    description, image description, insert alt text here, null, undefined, none, todo, tbd, click, click here,
    button, image button, decorative, decorative image, card image, card image cap, responsive image, sample image`,
  de: 'bild, grafik, foto, platzhalter',
  fr: 'illustration, icône, sans titre',
  es: 'imagen, icono',
  pt: 'imagem, ícone',
  it: 'immagine, icona',
  nl: 'afbeelding, plaatje',
  ru: 'изображение, картинка, фото',
  ja: '画像, 写真',
  zh: '图片, 图像, 照片',
  ko: '이미지, 사진',
  ar: 'صورة',
});

/** What editors and project templates call a page until somebody names it. */
export const DEFAULT_TITLE = lexicon({
  en: `untitled, untitled document, untitled page, no title, title, page, page title, my title, document, new document,
    new page, web page, insert title here, enter the title of your html document here, undefined,
    null, react app, create next app, vite app, vite + react, vite + react + ts, vite + vue, vite + vue + ts,
    vite + svelte, vite + ts, vue app, svelte app, webpack app`,
  de: 'unbenannt, unbenanntes dokument, ohne titel',
  fr: 'sans titre, document sans nom',
  es: 'sin título, documento sin título',
  pt: 'sem título',
  it: 'senza titolo',
  nl: 'naamloos',
  ru: 'без названия, без имени',
  ja: '無題, 無題ドキュメント',
  zh: '无标题, 无标题文档',
  ko: '제목 없음',
  ar: 'بدون عنوان',
});

export const NEW_WINDOW = lexicon({
  en: 'new window*, new tab*, new browser, separate window, another window, another tab, external, opens in, pop-up',
  de: 'neue* fenster, neue* tab, extern*',
  fr: 'nouvelle fenêtre, nouvel onglet',
  es: 'nueva ventana, ventana nueva, nueva pestaña, pestaña nueva',
  pt: 'nova janela, nova aba, nova guia',
  it: 'nuova finestra, nuova scheda',
  nl: 'nieuw venster, nieuw tabblad',
  ru: 'новом окне, новой вкладке',
  ja: '新しいウィンドウ, 新しいタブ, 別ウィンドウ, 別タブ, 外部',
  zh: '新窗口, 新标签, 新視窗',
  ko: '새 창, 새창, 새 탭',
  ar: 'نافذة جديدة, علامة تبويب جديدة',
});

/** Offers what a recording says in writing. */
export const TRANSCRIPT = lexicon({
  en: 'transcri*, text version, text alternative, lyrics, captions, captioned, subtitle*, no sound, no audio, silent',
  de: 'transkript*, abschrift, textfassung, untertitel*',
  fr: 'sous-titr*, version texte',
  es: 'subtítulos',
  pt: 'legendas',
  it: 'trascrizione, sottotitoli',
  nl: 'ondertitel*, uitgeschreven tekst',
  ru: 'расшифровк*, стенограмм*, субтитр*',
  ja: '文字起こし, 書き起こし, 字幕',
  zh: '文字稿, 文字版',
  ko: '대본, 자막',
  ar: 'نص التسجيل, تفريغ',
});

/** Says in words what a warning sign says. */
export const CAUTION = lexicon({
  en: 'warning*, caution, important, danger*, attention, alert, error*, note, notice, careful, beware, problem*',
  de: 'warnung, achtung, wichtig*, vorsicht, hinweis, fehler',
  fr: 'avertissement, erreur, remarque',
  es: 'advertencia, atención, aviso, importante, cuidado',
  pt: 'atenção, erro',
  it: 'attenzione, avvertenza, avviso, errore',
  nl: 'waarschuwing, let op, belangrijk, fout',
  ru: 'внимание, предупреждение, важно, ошибка',
  ja: '警告, 注意, 重要, エラー',
  zh: '错误, 小心',
  ko: '경고, 주의, 중요, 오류',
  ar: 'تحذير, تنبيه, هام, خطأ',
});

/** Asks for a value, or for a better one. */
export const DEMANDING = lexicon({
  en: `must, should be, enter, fill, provide, select, choose, complete, correct, fix, required, missing, cannot be,
    can't be, too long, too short, at least, error*, wrong, not valid`,
  de: 'muss, müssen, bitte, erforderlich',
  fr: 'doit, veuillez, obligatoire*, requis',
  es: 'debe, introduzca, ingrese, obligatori*',
  pt: 'deve, preencha, obrigatóri*',
  it: 'inserisci, obbligatori*',
  nl: 'moet, vul, verplicht*',
  ru: 'должен, должно, введите, заполните, обязательн*',
  ja: '入力, 必須',
  zh: '请输入, 请填写, 必填, 必须',
  ko: '입력, 필수',
  ar: 'يجب, أدخل, مطلوب',
});

/** Speaks of a field without naming it. */
export const SOME_FIELD = lexicon({
  en: 'field, fields, value, values, input, inputs, entry, entries',
  de: 'feld, felder, wert, eingabe*',
  fr: 'champ, champs, valeur*, saisie',
  es: 'campo, campos, valor*',
  it: 'campi',
  nl: 'veld, velden, waarde, invoer',
  ru: 'поле, поля, значени*',
  ja: '項目, 入力内容',
  zh: '字段, 栏位',
  ko: '항목, 입력값',
  ar: 'حقل, حقول, قيمة',
});

/** A message made of these and its field's name alone says that something is wrong, and not what. */
export const BARE_VERDICT = lexicon({
  en: `invalid, valid, not, isn't, incorrect, correct, correctly, wrong, error, bad, is, was, are, a, an, the, this, your,
    for, in, of, has, there, value, input, field, entry, entered, text, data, please, enter, fill, try, again`,
  de: 'ungültig*, falsch*, fehler, ist, nicht, gültig, wert, eingabe, der, die, das',
  fr: 'invalide, incorrecte, erreur, est, non, valide, valeur, champ, le, la',
  es: 'inválid*, no, válid*, incorrect*, es, valor, campo, el',
  pt: 'incorret*, erro, é, o',
  it: 'valid*, errat*, errore, valore, è, il',
  nl: 'ongeldig*, onjuist*, fout, waarde, invoer',
  ru: 'неверн*, недопустим*, некорректн*, ошибка, значение',
});

/** The words of `BARE_VERDICT` that pass the verdict. */
export const WRONGNESS = lexicon({
  en: "invalid*, not valid, isn't valid, not a valid, incorrect*, correct, correctly, wrong, error, bad",
  de: 'ungültig*, falsch*, fehler, nicht gültig',
  fr: 'erreur, non valide',
  es: 'inválid*, no válid*, no es válid*',
  pt: 'incorret*, erro',
  it: 'non valid*, errat*, errore',
  nl: 'ongeldig*, onjuist*, fout',
  ru: 'неверн*, недопустим*, некорректн*, ошибка',
});
