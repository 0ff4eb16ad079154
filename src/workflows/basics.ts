// What front doors need before they load a workflow. It must stay quick to import.
export type { SettingsInput, SettingsOptions } from '../config/input.js';
export { NAMES as SETTING_NAMES } from '../config/names.js';
export { packageVersion } from '../io/package.js';
