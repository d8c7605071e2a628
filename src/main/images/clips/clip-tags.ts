import type { Capture } from '../../domain/items/item';
import { cameraName, utcOffsetIn } from '../capture';

/** What a clip's tags say of its start. Their names are in small letters. */
export function captureOfClip(tags: Map<string, string>): Capture {
  const tag = (...names: string[]): string | undefined => names.map((name) => tags.get(name)).find(Boolean);
  const position = /^([-+][\d.]+)([-+][\d.]+)/.exec(
    tag('com.apple.quicktime.location.iso6709', 'location') ?? '',
  );
  return {
    ...startOf(tags),
    camera: cameraName(
      tag('com.apple.quicktime.make', 'com.android.manufacturer', 'make'),
      tag('com.apple.quicktime.model', 'com.android.model', 'model'),
    ),
    ...(position && { latitude: Number(position[1]), longitude: Number(position[2]) }),
  };
}

/** `creation_time` should be in UTC. Phones keep to that, and many cameras write their own clock's time there. */
function startOf(tags: Map<string, string>): Pick<Capture, 'taken' | 'utcOffset' | 'clock'> {
  const [apple, date, created] = ['com.apple.quicktime.creationdate', 'date', 'creation_time'].map((name) => {
    const [, day, clock, zone] = /^(\S{10})[T ](\S{8})(?:\.\d+)?(.*)/.exec(tags.get(name) ?? '') ?? [];
    const taken = Date.parse(`${day}T${clock}Z`);
    return taken > 0 ? { taken, utcOffset: utcOffsetIn(zone), isUtc: zone === 'Z' } : undefined;
  });
  const local = apple && !apple.isUtc ? apple : date?.utcOffset === undefined ? undefined : date;
  if (local) return { taken: local.taken, utcOffset: local.utcOffset };

  const { taken } = apple ?? created ?? {};
  const utcOffset = utcOffsetIn(tags.get('com.samsung.android.utc_offset'));
  if (taken !== undefined && utcOffset !== undefined) return { taken: taken + utcOffset, utcOffset };
  const isPhone = [...tags.keys()].some((name) => /^com\.(android|apple\.quicktime)\./.test(name));
  return { taken, clock: isPhone ? 'utc' : 'unknown' };
}
