/** Words that head a line which sums up the others, and so may stand out from them. */
export const TOTAL_WORDS =
  /total|\bsum\b|\bdue\b|balance|summe|gesamt|\bsomme\b|importe|totaal|итого|всего|合計|合计|总计|總計|합계|총액|المجموع|الإجمالي/i;
