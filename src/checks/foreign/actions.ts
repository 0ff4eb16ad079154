// Other tools name an action by a word, such as `click`, or by a sentence that starts with one.
const startsWith = (verbs: string) => {
  const pattern = new RegExp(String.raw`^\s*(?:browser_)?(?:${verbs})(?![a-z])`, 'i');
  return (action: string): boolean => pattern.test(action);
};

const isEntry = startsWith('fill|select|hover|upload');
export const isPress = startsWith('(?:double[-_ ]?|dbl)?click|tap|submit');
export const isNavigation = startsWith('navigate|goto|go|open|visit|launch|reload|refresh|back|forward');
export const isPassive = startsWith('verify|expect|assert|wait|observe|screenshot|snapshot|capture');
export const needsControl = (action: string): boolean => isPress(action) || isEntry(action);
