// A photograph's time is local. Where a clip's tags do not give that, its name or its neighbours may.
import { basename, dirname } from 'node:path';
import { bisectCenter, group, max, rollup, sort } from 'd3-array';
import { once } from '../../common/control/once';
import { frameAt } from '../../domain/items/frame';
import type { Capture } from '../../domain/items/item';

type Found = { file: string; capture?: string };

const MINUTE = 60_000;
/** Every zone is a whole number of these from UTC. */
const ZONE_STEP = 15 * MINUTE;
const FARTHEST_ZONE = 14 * 60 * MINUTE;
/** How long a camera may take between naming a file and stamping it. */
const SLACK = 2 * MINUTE;
/** Further apart, the owner may have travelled, or the clocks have changed. */
const FARTHEST_NEIGHBOUR = 24 * 60 * MINUTE;
/** As in `VID_20250614_203000` or `2025-06-14 at 20.30.00`. */
const TIME_IN_NAME =
  /(?<!\d)(20\d\d)[-_]?(\d\d)[-_]?(\d\d)(?:[-_ T]| at )?(\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?!\s?[AP]M)/i;
/** A Pixel names its files in UTC. */
const NAMED_IN_UTC = /PXL_\d{8}_\d+/;

const captureOf = ({ capture }: Found): Capture => JSON.parse(capture ?? '{}') as Capture;

/** The same images, with local times for the frames of the clips that can have them. */
export function withLocalTimes<Image extends Found>(images: Image[]): Image[] {
  const clips = group(images, ({ file }) => frameAt(file)?.clip);
  const zonesByFolder = once(() => rollup(images, zoneFinder, ({ file }) => dirname(file)));
  const timeOf = ({ file }: Found): number => frameAt(file)?.time ?? 0;
  const placed = new Map<Image, Image>();
  for (const [clip, frames] of clips) {
    const { taken, clock, ...rest } = captureOf(frames[0]);
    if (clip === undefined || !clock) continue;
    const stamp = taken && taken - timeOf(frames[0]);
    const start =
      startByName(basename(clip), stamp, max(frames, timeOf) ?? 0) ??
      (stamp && clock === 'utc' ? zonesByFolder().get(dirname(clip))?.(stamp) : undefined);
    if (start === undefined) continue;
    for (const frame of frames)
      placed.set(frame, { ...frame, capture: JSON.stringify({ ...rest, taken: start + timeOf(frame) }) });
  }
  return images.map((image) => placed.get(image) ?? image);
}

/** It counts if it is the stamp in some zone. Android stamps the end of a clip, and names its start. */
function startByName(name: string, stamp: number | undefined, length: number): number | undefined {
  const [, year, month, day, ...clock] = TIME_IN_NAME.exec(name.replace(NAMED_IN_UTC, '')) ?? [];
  const start = Date.parse(`${year}-${month}-${day}T${clock.join(':')}Z`);
  if (Number.isNaN(start)) return undefined;
  if (stamp === undefined) return start;
  const lag = stamp - start + SLACK;
  const beyondZone = lag - ZONE_STEP * Math.floor(lag / ZONE_STEP);
  return Math.abs(lag) <= FARTHEST_ZONE + length + 2 * SLACK && beyondZone <= length + 2 * SLACK
    ? start
    : undefined;
}

/** From a time in UTC to the local one, by the nearest in time of those images that say their zone. */
function zoneFinder(images: Found[]): (utc: number) => number | undefined {
  const zoned = once(() => {
    const known = images
      .map(captureOf)
      .flatMap(({ taken, utcOffset }) =>
        taken === undefined || utcOffset === undefined ? [] : { utc: taken - utcOffset, utcOffset },
      );
    const inOrder = sort(known, ({ utc }) => utc);
    return { inOrder, times: inOrder.map(({ utc }) => utc) };
  });
  return (utc) => {
    const nearest = zoned().inOrder.at(bisectCenter(zoned().times, utc));
    return nearest && Math.abs(nearest.utc - utc) <= FARTHEST_NEIGHBOUR ? utc + nearest.utcOffset : undefined;
  };
}
