// What messages say.
import { lexicon } from './lexicon.js';

/** Statements that something went wrong. The bare noun "error" is only a topic, so it is not here. */
export const FAILING = lexicon({
  en: `failed, error:, an error, error occurred, error while, error saving, error loading, server error, went wrong,
    could not, couldn't, unable to, cannot be processed, was not saved, were not saved, not been saved, unsuccessful,
    not successful, invalid, incorrect, is not valid, not a valid, enter a valid, wrong password, is required,
    do not match, does not match, don't match, doesn't match, already taken, already exists, already in use,
    too short, declined, denied, not found, has expired, timed out, there is a problem, there was a problem,
    connection lost, try again, not sent, not saved, not be sent, not be saved, not be completed, can't save,
    cannot save, we can't, we cannot, too many attempts, too large, exceeds the, account is locked,
    account ~ been locked, was rejected, been rejected, rejected:, insufficient funds, not authori*ed, did not go through,
    didn't go through`,
  de: 'fehlgeschlagen, fehler:, ein fehler, fehler beim, ungültig*, falsche*, konnte* ~ nicht, abgelehnt, nicht gefunden, pflichtfeld',
  fr: "échec, échoué, erreur :, une erreur, impossible de, invalide, incorrect*, refusé*, introuvable, n'a pas pu, est obligatoire",
  es: 'falló, fallid*, un error, error al, no se pudo, no se ha podido, inválid*, no válid*, rechazad*, es obligatorio',
  pt: 'falhou, falha, um erro, erro ao, não foi possível, incorret*, recusad*, é obrigatório',
  it: 'non riuscit*, fallit*, un errore, impossibile, non valid*, errat*, rifiutat*',
  nl: 'mislukt, een fout, fout bij, ongeldig*, onjuist*, geweigerd, is verplicht',
  ru: 'ошибка, не удалось, неверн*, недопустим*, отклон*',
  ja: '失敗, エラーが, できませんでした, 無効な, 正しくありません, 必須です',
  zh: '失败, 失敗, 错误, 錯誤, 出错, 无效, 不正确',
  ko: '실패, 오류가, 올바르지 않, 잘못된, 유효하지 않',
  ar: 'فشل, فشلت, خطأ, تعذر, غير صالح, غير صالحة, غير صحيح, غير صحيحة',
});

export const SUCCEEDING = lexicon({
  en: `successfully, successful, succeeded, success!, success:, been saved, changes saved, settings saved,
    been updated, been sent, been created, been placed, been confirmed, order confirmed, payment received,
    looks good, all set, well done`,
  de: 'erfolgreich, wurde* gespeichert, wurde gesendet',
  fr: 'avec succès, réussi*, été enregistré*, été envoyé*',
  es: 'con éxito, exitosamente, se ha* guardado',
  pt: 'com sucesso',
  it: 'con successo, stat* salvat*',
  nl: 'succesvol, gelukt, is opgeslagen, zijn opgeslagen',
  ru: 'успешно, сохранены',
  ja: '成功しました, 完了しました, 保存しました, 保存されました',
  zh: '成功, 已保存',
  ko: '성공, 완료되었, 저장되었',
  ar: 'بنجاح, تم الحفظ',
});

/** Labels that are a verdict when they stand alone. */
export const FAILED_STATUS = lexicon({
  en: 'failed, failing, failure, error, declined, rejected',
  de: 'fehlgeschlagen, fehler',
  fr: 'échec, erreur',
  es: 'fallido',
  pt: 'falhou, erro',
  it: 'errore',
  nl: 'mislukt',
  ru: 'ошибка',
  ja: '失敗, エラー',
  zh: '失败, 错误',
  ko: '실패, 오류',
  ar: 'فشل, خطأ',
});

/** These make a failure or a success hypothetical, absent or past. */
export const HEDGING = lexicon({
  en: `if, when, whenever, unless it, in case, may, might, how to, why, never, without, no ~ failed, no error*,
    no invalid, 0 failed, failed: 0, none, nothing failed, zero, fixed, resolved, recovered, retried, tip, hint`,
  de: 'wenn, falls, ohne, kein* fehler, behoben',
  fr: 'si, lorsque, en cas, sans, aucun*, corrigé*',
  es: 'cuando, en caso, ningún',
  pt: 'caso, quando, nenhum*',
  nl: 'indien, zonder, geen fout*',
  ru: 'если, без, исправлен*',
  ja: '場合, エラーがありません',
  zh: '如果, 没有错误, 无错误, 已修复',
  ko: '경우, 없습니다',
  ar: 'إذا, في حال, بدون',
});

/** Red suits the news that something is gone or was not done, however well that went. */
export const LOSING = lexicon({
  en: "not, n't, wasn't, hasn't, but, before, until, must, deleted, removed, cancelled, canceled, blocked, rejected",
  de: 'nicht, gelöscht, entfernt',
  fr: 'pas, supprimé*',
  es: 'no, eliminad*',
  pt: 'não, excluíd*',
  it: 'non, eliminat*',
  nl: 'niet, verwijderd',
  ru: 'не, удал*',
  ja: '削除',
  zh: '删除, 未, 不',
  ko: '삭제, 못',
  ar: 'لم, حذف',
});

/** News that costs people money, access or data if they miss it. */
export const ALARMING = lexicon({
  en: `payment ~ failed, payment ~ declined, card ~ declined, card has expired, will be ~ suspended,
    will be ~ deleted, will be ~ terminated, will be ~ deactivated, will be ~ locked, will be ~ lost,
    will be ~ erased, account will be ~ closed, account ~ suspended, account ~ locked, will permanently,
    will lose, is overdue, days overdue, past due, action required, been compromised, unauthori*ed access,
    backup ~ failed, your ~ expires today, your ~ expires tomorrow, your ~ has expired, your ~ has been cancel*,
    your ~ will be cancel*, will be ~ disconnected, will be ~ shut down, service outage, outage:, production is down,
    security breach, suspicious activity, suspicious sign-in, final notice, warning:, danger:, urgent:, critical:`,
  de: 'zahlung ~ fehlgeschlagen, wird ~ gesperrt, wird ~ gelöscht, werden ~ gelöscht, gehen ~ verloren, warnung:, achtung:',
  fr: 'paiement ~ échoué, sera ~ suspendu, sera ~ supprimé*, seront ~ supprimé*, seront perdu*, avertissement :',
  es: 'pago ~ fallido, pago ~ rechazado, será suspendid*, se suspenderá, se eliminará*, se perderá*, advertencia:',
  pt: 'pagamento ~ falhou, será suspens*, será excluíd*, serão perdid*',
  it: 'pagamento non riuscito, verrà sospes*, sarà sospes*, verrà eliminat*, attenzione:',
  nl: 'betaling ~ mislukt, wordt ~ geblokkeerd, wordt ~ verwijderd, waarschuwing:',
  ru: 'платёж не прошёл, будет заблокирован*, будет удал*, будут удалены, будут потеряны, внимание:',
  ja: '支払いに失敗, 停止されます, 削除されます, 失われます, 警告:',
  zh: '支付失败, 付款失败, 将被停用, 将被暂停, 将被删除, 将丢失',
  ko: '결제 실패, 결제에 실패, 정지됩니다, 삭제됩니다, 경고:',
  ar: 'فشل الدفع, سيتم تعليق, سيتم إيقاف, سيتم حذف, تحذير:',
});

export const LOADING = lexicon({
  en: 'loading, please wait, fetching, one moment',
  de: 'lädt, laden, wird geladen, bitte warten',
  fr: 'chargement, veuillez patienter',
  es: 'cargando',
  pt: 'carregando',
  it: 'caricamento',
  nl: 'even geduld',
  ru: 'загрузка, подождите',
  ja: '読み込み, 読込',
  zh: '加载, 載入',
  ko: '로딩, 불러오는',
  ar: 'تحميل',
});

/** Says that what loads is more than, or newer than, what shows. */
export const FURTHER = lexicon({
  en: 'more, older, earlier, newer, next, previous, refreshing, updating, saving, syncing',
  de: 'mehr, weitere, ältere',
  fr: 'plus, suite',
  es: 'más',
  pt: 'mais',
  it: 'altri',
  nl: 'meer',
  ru: 'ещё, еще',
  ja: 'さらに, もっと',
  zh: '更多',
  ko: '더',
  ar: 'مزيد',
});

/** Explains why there is nothing to show. */
export const EMPTINESS = lexicon({
  en: "no, none, nothing, empty, yet, not found, don't have, haven't, your first, all caught up, appear here, drop, drag",
  de: 'kein*, leer, nichts',
  fr: 'aucun*, vide, rien, pas de',
  es: 'ningún, ninguna, vací*, sin, nada',
  pt: 'nenhum*, vazi*, sem',
  it: 'nessun*, vuot*',
  nl: 'geen, leeg',
  ru: 'нет, пуст*, ничего, не найден*',
  ja: 'ありません, なし, 見つかりません',
  zh: '暂无, 没有, 沒有, 无数据, 为空',
  ko: '없습니다, 없음',
  ar: 'لا توجد, لا يوجد, فارغ, فارغة',
});

/** With a word for loading, these make a title in a style guide. */
export const SPECIMEN_TOPIC = lexicon({
  en: 'state, states, example*, demo, indicator*, spinner*, overlay*',
  de: 'beispiel*',
  fr: 'exemple*, indicateur*',
  es: 'ejemplo*',
  ja: 'サンプル',
  zh: '示例',
});
