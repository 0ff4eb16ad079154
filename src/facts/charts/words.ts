// Words that say what a chart measures, and in what.
import { lexicon } from '../words/lexicon.js';

/** Quantities whose numbers mean nothing without a unit. Counts, such as orders or "sales", need none. */
export const MEASURES = lexicon({
  en: `revenue*, earnings, income, profit*, price*, cost*, expense*, spend*, budget*, salary, salaries, turnover,
    cash flow, temperature*, rainfall, precipitation, weight, distance, duration, latency, response time*,
    load time*, speed, bandwidth, throughput, memory, disk usage, consumption, emissions`,
  de: `umsatz, umsätze, einnahmen, gewinn, preis, preise, kosten, ausgaben, gehalt, temperatur*, niederschlag,
    gewicht, entfernung, dauer, latenz, antwortzeit*, geschwindigkeit, verbrauch`,
  fr: `chiffre d'affaires, revenus, recettes, bénéfice*, prix, coût*, dépenses, salaire*, température*,
    précipitations, poids, durée, latence, temps de réponse, vitesse, consommation`,
  es: `ingresos, ganancias, precio*, costes, gastos, presupuesto, salario*, peso, distancia, duración, latencia,
    tiempo de respuesta, velocidad, consumo`,
  pt: 'receita*, faturamento, lucro*, preço*, custo*, despesas, orçamento, distância, duração, velocidade',
  it: 'ricavi, fatturato, entrate, prezz*, spese, stipendi*, distanza, durata, latenza, velocità',
  nl: 'omzet, inkomsten, winst, prijs, prijzen, uitgaven, salaris, neerslag, afstand, snelheid, verbruik',
  ru: `выручк*, доход*, прибыль, цена, цены, стоимость, расход*, бюджет*, зарплат*, температур*, осадки, вес,
    расстояние, длительность, задержка, время отклика, скорость`,
  ja: '売上, 収益, 収入, 利益, 価格, 費用, 支出, 予算, 給与, 気温, 温度, 降水量, 体重, 距離, 応答時間, 速度',
  zh: '营收, 销售额, 利润, 价格, 成本, 费用, 预算, 工资, 气温, 重量, 距离, 时长, 延迟, 响应时间',
  ko: '매출, 수익, 이익, 가격, 비용, 지출, 예산, 급여, 기온, 온도, 강수량, 무게, 응답 시간, 속도',
  ar: 'إيرادات, أرباح, دخل, سعر, أسعار, تكلفة, تكاليف, مصروفات, ميزانية, رواتب, حرارة, وزن, مسافة, سرعة',
});

/** Units, scales, and the words which say that the numbers are counts or ratios after all. */
export const UNITS = lexicon({
  en: `usd, eur, gbp, jpy, cny, rmb, inr, chf, cad, aud, brl, krw, rub, sek, nok, dkk, pln, mxn, dollar*, euro,
    euros, pound*, yen, rupee*, cents, thousand*, million*, billion*, percent*, per cent, index, score, count,
    number of, ratio, rank*, ms, sec, millisecond*, second*, minutes, hours, mm, cm, km, metres, meters, miles,
    inches, kg, lb, lbs, grams, tonnes, tons, litres, liters, kb, mb, gb, tb, kib, mib, gib, bytes, mbps, gbps,
    kbps, rps, kwh, mwh, kw, mph, celsius, fahrenheit, degrees, kcal`,
  de: 'tsd, mio, mrd, tausend, prozent, anzahl, sekunden, minuten, stunden, grad',
  fr: 'milliers, pour cent, nombre de, heures, degrés',
  es: 'dólares, pesos, millones, porcentaje, número de, segundos, minutos, horas, grados',
  pt: 'reais, milhares, milhões, graus',
  it: 'migliaia, milioni, numero di, secondi, minuti, gradi',
  nl: 'duizend*, miljoen*, procent, aantal, seconden, graden',
  ru: 'руб*, долл*, евро, тыс, млн, млрд, процент*, количество, мс, сек*, мин, кг, км, мм, градус*',
  ja: '円, ドル, 単位, 件数, 秒, 万',
  zh: '元, 单位, 数量, 亿, 分钟, 小时, 公里, 公斤',
  ko: '원, 달러, 단위, 건수, 퍼센트',
  ar: 'دولار, ريال, درهم, جنيه, دينار, يورو, ألف, آلاف, مليون, عدد, ثانية, دقيقة, مئوية',
});
