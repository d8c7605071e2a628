// Other tools name a clip's frames by number, or by any time at which they show. The pool has a few, by their own times.
import { bisectRight, flatGroup, group, min } from 'd3-array';
import pMap from 'p-map';
import { once } from '../../common/control/once';
import type { Work } from '../../common/control/work';
import { count } from '../../common/messages/words';
import { frameAt, frameNamedBy, wholeFileOf, type NamedFrame } from '../../domain/items/frame';
import type { Item } from '../../domain/items/item';
import { textOf } from '../../domain/values/message';
import { textsAmong, type Answer, type Answers } from '../../formats/answers/answers';
import { decodeClip } from '../../images/clips/decoder';
import { CONCURRENCY } from '../../images/decode';
import { UnreadableImage } from '../../images/unreadable';
import type { Cache } from '../../store/cache';
import { fileOf } from '../../store/items';
import type { Project } from '../../store/project';
import { identifier } from '../identify';
import { asUnreadable, stampOf } from '../reading/read-image';
import { clipHash, clipHashOf } from './clip-hash';

type Named = Pick<Answer, 'names' | 'fallback' | 'frame'>;
type Frame = Pick<Item, 'folder' | 'path' | 'hash'>;
type Clip = Frame & { id: number; names: Map<number | undefined, string> };
type Mention = NamedFrame & { place: number };

/** In milliseconds. A time with two decimals may fall this much before its frame. */
const ROUNDING = 5;
/** The interval under which the cache has the times of all a clip's frames. */
const EVERY_FRAME = 0;

/**
 * Gives the entries about a clip of the pool the names of its frames there. Those about the frames between are taken
 * out, and counted in `unused`. No frame stands in for another.
 */
export async function onPoolFrames<Entry extends Named>(
  project: Project,
  entries: Entry[],
  itemsOf: () => Frame[],
  work: Work,
): Promise<{ entries: Entry[]; unused: NonNullable<Answers['unused']> }> {
  const clips = once(() => clipsOf(itemsOf()));
  const identifyItem = once(() =>
    identifier(
      new Map(),
      itemsOf().map((item, id) => ({ ...item, id })),
    ),
  );
  const mayBeFrame = (entry: Named): boolean => clips().length > 0 && !('id' in identifyItem()(entry));
  const mentions = entries.flatMap((entry, place): Mention | [] => {
    const { names, fallback } = entry;
    const spellings = textsAmong(names[0], fallback, entry.frame && mayBeFrame(entry) && entry.frame);
    // An export key says more than any name.
    const frame = names.length === 1 && spellings.map(frameNamedBy).find(Boolean);
    return frame ? { ...frame, place } : [];
  });
  if (mentions.length === 0) return { entries, unused: [] };
  const identify = identifier(new Map(), clips());
  const inexact = [...group(mentions, ({ clip }) => clip)].flatMap(([name, own]) => {
    const identity = identify({ names: [name] });
    const clip = 'id' in identity ? clips()[identity.id] : undefined;
    return !clip || own.every(({ time }) => clip.names.has(time)) ? [] : { name, clip, own };
  });

  const found: (Entry | undefined)[] = entries.slice();
  const advance = work.stage('Counting frames', inexact.length);
  async function match({ name: what, clip, own }: (typeof inexact)[number]) {
    for (const { place } of own) found[place] = undefined;
    try {
      const names = namesOf(own, clip, await frameTimesOf(clip, project.cache));
      for (const [place, name] of names)
        found[place] = { ...entries[place], names: [name], fallback: undefined };
      const reason = `The pool has only some frames of this clip, and not those of ${count(own.length - names.size, 'entry', 'entries')}.`;
      return names.size < own.length ? { what, reason } : [];
    } catch (error) {
      return { what, reason: textOf(asUnreadable(what, error).problem) };
    } finally {
      await advance();
    }
  }
  const unused = (await pMap(inexact, match, { concurrency: CONCURRENCY })).flat();
  return { entries: found.filter((entry) => entry !== undefined), unused };
}

function clipsOf(items: Frame[]): Clip[] {
  const frames = items.filter(({ path }) => frameAt(path));
  const areApart = frames.some(({ folder }) => folder !== frames[0].folder);
  return flatGroup(
    frames,
    ({ folder }) => folder,
    ({ path }) => wholeFileOf(path),
  ).map(([folder, path, own], id) => ({
    ...{ id, folder, path, hash: clipHashOf(own[0].hash) },
    names: new Map(own.map((frame) => [frameAt(frame.path)?.time, areApart ? fileOf(frame) : frame.path])),
  }));
}

/** By the mentions' places. Of several times at which one frame shows, the nearest to its own counts. */
function namesOf(mentions: Mention[], { names }: Clip, times: number[]): Map<number, string> {
  const last = times.length - 1;
  const end = times[last] + (times[last] - (times[last - 1] ?? times[last]));
  function timeOf({ number, time = NaN }: Mention): number | undefined {
    if (number !== undefined) return times[number];
    if (names.has(time)) return time;
    return time < end ? times[bisectRight(times, time + ROUNDING) - 1] : undefined;
  }
  return new Map(
    [...group(mentions, timeOf)].flatMap(([own = NaN, rivals]) => {
      const gapOf = ({ time = own }: Mention): number => Math.abs(time - own);
      const [name, least] = [names.get(own), min(rivals, gapOf)];
      return rivals.flatMap((one) => (name && gapOf(one) === least ? [[one.place, name] as const] : []));
    }),
  );
}

/** The rate may be uneven, so only decoding the clip tells which frame has a number. */
async function frameTimesOf(clip: Clip, cache: Cache): Promise<number[]> {
  const known = cache.clipOutline(clip.hash, EVERY_FRAME);
  if (known) return known.times;
  const file = fileOf(clip);
  const [stamp, hash] = [await stampOf(file), await clipHash(file)];
  if (hash !== clip.hash) throw new UnreadableImage('The video has changed since the pool was read.');
  const times: number[] = [];
  for await (const { time } of decodeClip(file, { select: 'gte(pts,0)', side: 1 })) times.push(time);
  cache.saveClip({ file, stamp, hash }, EVERY_FRAME, { times });
  return times;
}
