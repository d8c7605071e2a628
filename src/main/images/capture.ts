import readExif from 'exif-reader';
import type { Capture } from '../domain/items/item';

/** What EXIF says of when, where and with what a picture was taken. Damaged EXIF says nothing. */
export function captureIn(exif: Buffer | undefined): Capture {
  try {
    const tags: Partial<readExif.Exif> = exif ? readExif(exif) : {};
    const { Image: image, Photo: photo, GPSInfo: gps } = tags;
    // An unset clock writes zeros, which come out as the 19th century.
    const taken = [photo?.DateTimeOriginal, photo?.DateTimeDigitized].map(Number).find((time) => time > 0);
    const latitude = degreesOf(gps?.GPSLatitude, gps?.GPSLatitudeRef === 'S');
    const longitude = degreesOf(gps?.GPSLongitude, gps?.GPSLongitudeRef === 'W');
    return {
      taken,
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

function degreesOf(parts: number[] | undefined, isNegative: boolean): number {
  const [degrees = NaN, minutes = 0, seconds = 0] = parts ?? [];
  return Number(((isNegative ? -1 : 1) * (degrees + minutes / 60 + seconds / 3600)).toFixed(6));
}
