// Dates whose month is a word, which leaves no doubt of their order.

const LANGUAGES = ['en', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb'];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const [DAY, MONTH, GAP] = [
  String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er)?`,
  String.raw`(?<month>\p{L}{3,})`,
  '(?:[-/., ]*| de | of )',
];
const CLOCK = String.raw`(?:(?:,? |T|:| at )(?<clock>\d\d?:.*))?`;
const FORMS = [
  String.raw`${DAY}${GAP}${MONTH}${GAP}(?<year>\d{4}|\d\d)${CLOCK}`,
  String.raw`${MONTH}${GAP}(?:${DAY}[-/., ]+)?(?<year>\d{4})${CLOCK}`,
  String.raw`(?<year>\d{4})${GAP}${MONTH}${GAP}${DAY}${CLOCK}`,
  // As C's ctime and Unix's date have it.
  String.raw`${MONTH} ${DAY} (?<clock>[\d:]+)(?: [a-z]{3,4})? (?<year>\d{4})`,
  String.raw`(?<year>\d{4})[年년] ?(?<month>\d\d?)[月월] ?(?<day>\d\d?)[日일] ?(?<clock>\d\d?:.*)?`,
].map((form) => new RegExp(`^${form}$`, 'iu'));

let months: Map<string, number> | undefined;

function monthNamed(name: string): number | undefined {
  months ??= new Map(
    LANGUAGES.flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const names = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        return Array.from({ length: 12 }, (_, place): [string, number] => [
          names.format(Date.UTC(2000, place)).toLowerCase().replace('.', ''),
          place + 1,
        ]);
      }),
    ),
  );
  return months.get(name.toLowerCase()) ?? (Number(name) || undefined);
}

/** `31 Jan 2024 18:30` becomes `2024-1-31 18:30`. Any other text stays as it is. */
export function withMonthNumbered(text: string): string {
  const date = text.normalize('NFC').replace(/\s+/g, ' ').replace(WEEKDAY, '');
  for (const form of FORMS) {
    const { year = '', month = '', day, clock } = form.exec(date)?.groups ?? {};
    const number = month && monthNamed(month);
    if (number)
      return `${year.padStart(4, '20')}-${number}${day ? `-${day}` : ''}${clock ? ` ${clock}` : ''}`;
  }
  return date;
}
