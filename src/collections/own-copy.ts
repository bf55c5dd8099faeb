/**
 * V8 stores a substring as a reference into its parent, so a short name can keep a whole input in memory.
 * This gives an equal string that stands alone, as every property name does.
 */
export const ownCopy = (text: string): string => Object.keys({ [text]: true })[0] ?? text;
