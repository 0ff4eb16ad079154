// What a verification adds to its run.
export const SHEET_FILE = 'criteria.json';
export const VERDICT_FILE = 'verdict.xml';
