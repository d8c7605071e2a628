import readExif from 'exif-reader';
import type { Capture } from '../domain/items/item';

/** What EXIF says of when, where and with what a picture was taken. Damaged EXIF says nothing. */
export function captureIn(exif: Buffer | undefined): Capture {
  try {
    const tags: Partial<readExif.Exif> = exif ? readExif(exif) : {};
    const { Image: image, Photo: photo, GPSInfo: gps } = tags;
    // An unset clock writes zeros, which come out as the 19th century.
    const taken = [photo?.DateTimeOriginal, photo?.DateTimeDigitized, image?.DateTimeOriginal]
      .map(Number)
      .find((time) => time > 0);
    const latitude = degreesOf(gps?.GPSLatitude, gps?.GPSLatitudeRef === 'S');
    const longitude = degreesOf(gps?.GPSLongitude, gps?.GPSLongitudeRef === 'W');
    return {
      taken,
      utcOffset: utcOffsetIn(photo?.OffsetTimeOriginal ?? photo?.OffsetTime),
      camera: cameraName(image?.Make, image?.Model, photo?.BodySerialNumber),
      // A receiver with no fix writes zeros too.
      ...(Math.hypot(latitude, longitude) > 0 && { latitude, longitude }),
    };
  } catch {
    return {};
  }
}

/** The serial number tells cameras of one model apart. */
export function cameraName(...fields: [make?: string, model?: string, serial?: string]): string | undefined {
  const [make = '', model = '', serial = ''] = fields.map((field) => field?.split('\0')[0].trim());
  const repeatsMake = model.toLowerCase().startsWith(make.toLowerCase().split(' ')[0]);
  return [repeatsMake && model ? '' : make, model, serial].filter(Boolean).join(' ') || undefined;
}

/** In milliseconds, from `-07:00` or `+0530`. */
export function utcOffsetIn(text: string | undefined): number | undefined {
  const match = /^([-+])(\d\d):?(\d\d)?/.exec(text ?? '');
  return match ? Number(`${match[1]}60000`) * (60 * Number(match[2]) + Number(match.at(3) ?? 0)) : undefined;
}

function degreesOf(parts: number[] | undefined, isNegative: boolean): number {
  const [degrees = NaN, minutes = 0, seconds = 0] = parts ?? [];
  return Number(((isNegative ? -1 : 1) * (degrees + minutes / 60 + seconds / 3600)).toFixed(6));
}
