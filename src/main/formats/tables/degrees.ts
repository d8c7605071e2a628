// Places as exiftool, GPS receivers and people write them.
import { numberIn } from '../../domain/values/numbers';
import type { Grid } from './grid';
import { findColumn, plainHeading } from './headings';

const PART = String.raw`\d+(?:[.,]\d+)?`;
const SIDE = '[NSEW]|north|south|east|west';
const DEGREES = new RegExp(
  String.raw`^(${SIDE})? ?([-−+])?(${PART}) ?(°|º|˚|deg\b)?(?:(?:(?<!\d)|:)(?: ?)(${PART}) ?['′’]?(?:(?:(?<!\d)|:) ?(${PART}) ?(?:["″”]|['′’]{2})?)?)?,? ?(${SIDE})?$`,
  'i',
);
/** XMP has commas between the degrees, the minutes and any seconds. */
const XMP = /^(\d+),(\d+\.\d+|\d+,\d+)([NSEW])$/;
const ALTITUDE = new RegExp(`^(-?${PART})(?: m(?: (above|below) sea level)?)?$`, 'i');

export function isCoordinate(heading: string): boolean {
  return /latitude|longitude|^(gps)?(lat|lon|long|lng)$/.test(plainHeading(heading));
}

/** South and west are negative. Without such a heading, `12N` or `5 W` is more likely something else, so it needs its sign of degrees. */
export function degreesIn(cell: string, isOfCoordinates: boolean): number | undefined {
  const text = cell
    .replace(/\s+/g, ' ')
    .replace(XMP, (_, whole: string, rest: string, side: string) =>
      [whole, ...rest.split(','), side].join(' '),
    );
  const [, before, sign = '', whole, unit, minutes = '0', seconds = '0', after] = DEGREES.exec(text) ?? [];
  if (!whole || !(unit || isOfCoordinates) || (before && after)) return undefined;
  const parts = [whole, minutes, seconds].map(numberIn);
  if (parts[0] > 360 || parts[1] > 60 || parts[2] > 60) return undefined;
  const isNegative = /^[-−sw]/i.test(sign) || /^[sw]/i.test(before ?? after ?? '');
  return Number((parts[0] + parts[1] / 60 + parts[2] / 3600).toFixed(8)) * (isNegative ? -1 : 1) + 0;
}

/** In metres, as exiftool has it: `12.5 m Below Sea Level`. */
export function altitudeIn(cell: string): number | undefined {
  const [, metres, side] = ALTITUDE.exec(cell) ?? [];
  if (!metres) return undefined;
  return side?.toLowerCase() === 'below' ? -Math.abs(numberIn(metres)) : numberIn(metres);
}

/** The column, such as `GPSLatitudeRef`, that has the side of this one's values. */
export function referenceOf(headings: string[], heading: string): number | undefined {
  return isCoordinate(heading) || /altitude/i.test(heading)
    ? findColumn(headings, [`${heading} ref`, `${heading} hemisphere`])
    : undefined;
}

/** EXIF keeps a place without its sign. This gives each value the sign that its row has for it. */
export function applyReferences({ headings, rows }: Grid): void {
  for (const [column, heading] of headings.entries()) {
    const reference = referenceOf(headings, heading);
    if (reference === undefined) continue;
    for (const row of rows)
      if (
        /^(s|w|below|1$)/i.test(row[reference] ?? '') &&
        /^\d/.test(row[column]) &&
        !/[NSEW]$/.test(row[column])
      )
        row[column] = `-${row[column]}`;
  }
}
