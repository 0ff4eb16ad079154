// What the labels of buttons say.
import { lexicon } from './lexicon.js';

/** Verbs that complete or advance the task at hand. */
export const ADVANCING = lexicon({
  en: `save, submit, send, continue, next, proceed, confirm, apply, create, publish, post, update, finish,
    complete, pay, buy, purchase, checkout, check out, place ~ order, order now, add to ~ cart, add to ~ basket,
    add to ~ bag, book, reserve, subscribe, sign in, log in, login, sign up, register, join, get started, start,
    upgrade, invite, donate, approve, ok, accept and, agree and, review and, enrol*, request, deploy`,
  de: `speichern, senden, absenden, abschicken, weiter, fortfahren, bestätigen, übernehmen, erstellen,
    veröffentlichen, bezahlen, kaufen, bestellen, zur kasse, in den warenkorb, buchen, anmelden, registrieren`,
  fr: `enregistrer, envoyer, soumettre, continuer, suivant, confirmer, valider, appliquer, créer, publier, payer,
    acheter, commander, ajouter au panier, réserver, se connecter, s'inscrire, commencer`,
  es: `guardar, enviar, continuar, siguiente, confirmar, aplicar, crear, publicar, pagar, comprar, finalizar,
    añadir al carrito, agregar al carrito, reservar, iniciar sesión, registrarse, empezar`,
  pt: 'salvar, próximo, avançar, criar, adicionar ao carrinho, entrar, cadastrar, começar',
  it: `salva, invia, continua, avanti, conferma, applica, crea, pubblica, paga, acquista, aggiungi al carrello,
    prenota, accedi, registrati`,
  nl: `opslaan, verzenden, versturen, doorgaan, volgende, bevestigen, toepassen, aanmaken, betalen, kopen,
    afrekenen, in winkelwagen, inloggen, registreren`,
  ru: `сохранить, отправить, продолжить, далее, подтвердить, применить, создать, опубликовать, оплатить, купить,
    оформить, в корзину, войти, зарегистрироваться`,
  ja: '保存, 送信, 次へ, 続ける, 続行, 確定, 適用, 作成, 公開, 支払う, 購入, 注文, カートに入れる, カートに追加, 予約, ログイン, 登録',
  zh: '提交, 发送, 继续, 繼續, 下一步, 确定, 确认, 確認, 儲存, 创建, 发布, 支付, 购买, 立即购买, 结算, 加入购物车, 登录, 注册',
  ko: '저장, 제출, 보내기, 계속, 다음, 확인, 적용, 만들기, 결제, 구매, 주문, 장바구니 담기, 로그인, 가입',
  ar: 'حفظ, إرسال, متابعة, التالي, تأكيد, تطبيق, إنشاء, نشر, ادفع, دفع, شراء, أضف إلى السلة, تسجيل الدخول',
});

/** Things to do beside the task, which are never its point. */
export const ASIDE = lexicon({
  en: `wishlist, wish list, favourite*, favorite*, for later, draft, compare, share, print, preview, learn more,
    read more, more info*, continue shopping, keep shopping, forgot*, help, add another, documentation, view docs,
    contact sales, talk to sales, watch ~ demo, watch ~ video, export`,
  de: 'wunschliste, merkzettel, entwurf, vergleichen, teilen, drucken, vorschau, mehr erfahren, weiter einkaufen, hilfe',
  fr: 'favoris, brouillon, comparer, partager, imprimer, aperçu, en savoir plus, continuer mes achats, aide',
  es: 'lista de deseos, favoritos, borrador, comparar, compartir, imprimir, vista previa, más información, seguir comprando',
  pt: 'lista de desejos, rascunho, compartilhar, saiba mais, continuar comprando',
  it: 'preferiti, bozza, confronta, condividi, stampa, anteprima, scopri di più',
  nl: 'verlanglijst*, vergelijken, delen, afdrukken, meer informatie, verder winkelen',
  ru: 'избранное, черновик, сравнить, поделиться, печать, предпросмотр, подробнее',
  ja: 'お気に入り, 下書き, 比較, 共有, 印刷, プレビュー, 詳しく見る',
  zh: '收藏, 草稿, 分享, 打印, 预览, 了解更多, 继续购物',
  ko: '찜하기, 임시 저장, 임시저장, 비교, 공유, 인쇄, 미리보기, 더 알아보기',
  ar: 'المفضلة, مسودة, مقارنة, مشاركة, طباعة, معاينة, اعرف المزيد',
});

/** Whole labels that leave the task undone. */
export const DISMISSING = lexicon({
  en: `cancel, close, dismiss, back, go back, back to ~ *, previous, prev, skip, skip for now, not now, later,
    maybe later, no thanks, reset, reset form, clear, clear form, clear all, clear ~ fields, discard, discard changes, never mind`,
  de: 'abbrechen, schließen, zurück, überspringen, später, nein danke, zurücksetzen, verwerfen',
  fr: 'annuler, fermer, retour, précédent, ignorer, plus tard, non merci, réinitialiser',
  es: 'cancelar, cerrar, volver, atrás, anterior, omitir, ahora no, más tarde, restablecer, descartar',
  pt: 'fechar, voltar, pular, agora não, limpar',
  it: 'annulla, chiudi, indietro, precedente, salta, non ora, reimposta',
  nl: 'annuleren, sluiten, terug, vorige, overslaan, niet nu',
  ru: 'отмена, отменить, закрыть, назад, пропустить, не сейчас, сбросить',
  ja: 'キャンセル, 閉じる, 戻る, 前へ, スキップ, 後で, リセット',
  zh: '取消, 关闭, 關閉, 返回, 上一步, 跳过, 稍后, 重置',
  ko: '취소, 닫기, 뒤로, 이전, 건너뛰기, 나중에, 초기화',
  ar: 'إلغاء, إغلاق, رجوع, السابق, تخطي, ليس الآن',
});

/** A bare "remove" is left out: it is as often a filter or a watermark that goes. */
export const DESTROYING = lexicon({
  en: `delete, erase, destroy, wipe, purge, terminate, revoke, deactivate, factory reset, remove all,
    remove ~ account, remove ~ member*, remove ~ user*, remove ~ project, remove ~ data, close ~ account,
    discard all, clear all data, cancel ~ subscription, cancel ~ membership, cancel ~ plan, cancel ~ account,
    cancel ~ order, cancel ~ booking, cancel ~ application, cancel ~ reservation, end ~ subscription,
    end ~ membership, remove ~ customer, remove ~ team, remove ~ workspace, remove ~ repository, reset ~ data,
    reset ~ account, reset ~ database, drop database`,
  de: 'löschen, kündigen, konto schließen, konto deaktivieren, stornieren',
  fr: 'supprimer, résilier, détruire, révoquer, annuler ~ abonnement, annuler ~ commande',
  es: 'eliminar, borrar ~ cuenta, borrar todo, cancelar ~ suscripción, cancelar ~ pedido, cerrar ~ cuenta',
  pt: 'excluir, apagar ~ conta, cancelar ~ assinatura, encerrar ~ conta',
  it: 'elimina, disdici, annulla ~ abbonamento',
  nl: 'verwijder*, opzeggen',
  ru: 'удалить, стереть, отменить подписку',
  ja: '削除, 消去, 退会, 解約',
  zh: '删除, 刪除, 注销账户, 注销账号, 取消订阅',
  ko: '삭제, 탈퇴, 해지, 구독 취소',
  ar: 'حذف, احذف, إلغاء الاشتراك',
});

/** With these, a destroying verb destroys nothing of worth. */
export const HARMLESS = lexicon({
  en: "don't, do not, undo, keep, how to, filter*, search, cookies, cache",
  de: 'nicht, suche, eingabe*',
  fr: 'ne pas, filtre*',
  es: 'filtro*',
  it: 'filtri',
  nl: 'niet',
  ru: 'не, фильтр*',
  ja: 'しない, フィルタ',
  zh: '不删除, 筛选',
  ko: '안 함, 필터',
  ar: 'عدم',
});

/** Steps through pages, where the two directions are equals. */
export const PAGING = lexicon({
  en: 'previous, prev, next, first, last, older, newer',
  de: 'vorherige*, nächste*',
  fr: 'précédent*, suivant*',
  es: 'anterior, siguiente',
  pt: 'próxim*',
  it: 'precedente, successiv*',
  nl: 'vorige, volgende',
  ru: 'предыдущ*, следующ*',
  ja: '前へ, 次へ',
  zh: '上一页, 下一页',
  ko: '이전, 다음',
  ar: 'السابق, التالي',
});

/** Asks whether a risky step is really meant. */
export const SECOND_THOUGHTS = lexicon({
  en: "are you sure, do you ~ want, be undone, irreversible, permanently, unsaved, will be lost, will lose, won't be able",
  de: 'sind sie sicher, wirklich, rückgängig, endgültig',
  fr: 'êtes-vous sûr*, voulez-vous, irréversible, définitivement',
  es: 'seguro, deshacer, permanentemente',
  pt: 'tem certeza, desfeita',
  it: 'sei sicur*, definitivamente',
  nl: 'weet je ~ zeker, weet u ~ zeker, ongedaan',
  ru: 'вы уверены, нельзя отменить, безвозвратно',
  ja: 'よろしいですか, 元に戻せません, 取り消せません',
  zh: '确定要, 无法撤销, 不可恢复',
  ko: '하시겠습니까, 되돌릴 수 없',
  ar: 'هل أنت متأكد, التراجع',
});

/** A style guide labels its specimens with the names of their styles. */
export const SPECIMEN = lexicon({
  en: `button*, primary, secondary, tertiary, default, success, info, warning, danger, disabled, active, normal,
    small, medium, large, block, outline*, rounded, flat, filled, solid, ghost, link`,
  ja: 'ボタン',
  zh: '按钮',
  ko: '버튼',
});
