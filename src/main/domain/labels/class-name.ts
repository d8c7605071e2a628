/**
 * A class's name without what a spreadsheet or a web page has added to it: a no-break space or a line break is a space,
 * what cannot be seen goes, and so does the apostrophe that guards a formula's first sign.
 */
export function tidyName(name: string): string {
  return name
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^'(?=[=+\-@])/, '');
}
