import { group, difference, sort, groups } from 'd3-array';
import { count } from '../../common/messages/words';
import { shuffled, seeded } from '../../compute/random';
import { frameAt, wholeFileOf, type FramePlace, framePath } from '../../domain/items/frame';
import { joined, remedyOf } from '../../domain/values/message';
import type { ClipFrame } from '../../images/clips/decoder';
import { framesEach, framesAt } from '../../images/clips/frames';
import { WORKING_SIDE } from '../../images/decode';
import { UnreadableImage } from '../../images/unreadable';
import type { KnownFile, ClipOutline, Cache } from '../../store/cache';
import { markedFrames } from '../../store/items';
import { framesEvery } from '../../store/settings';
import { clipHashOf, clipHash, frameHash } from '../clips/clip-hash';
import type { Pass, ScannedFile, Step } from './pass';
import { asUnreadable, stampOf, summarise } from './read-image';

type Clip = Pick<KnownFile, 'file' | 'stamp' | 'hash'>;

/**
 * Sees that the cache has a frame of each clip at the project's interval, and those that are marked, which may
 * be from another interval. A clip is decoded once, and not at all if it is known. A damaged one gives the
 * frames that it can, and a problem.
 */
export async function readClips(files: string[], pass: Pass): Promise<ScannedFile[]> {
  if (files.length === 0) return [];
  const { db, cache } = pass.project;
  const every = framesEvery(db);
  const advance = pass.work.stage('Reading videos', files.length);
  const markedIn = group(markedFrames(db), ({ hash }) => clipHashOf(hash));
  const others: ScannedFile[] = [];
  let left = files.length;

  async function* stepsOf(clip: Clip): AsyncGenerator<Step> {
    let outline = cache.clipOutline(clip.hash, every);
    const recalled = outline?.times.flatMap((time) => recall(clip, time, pass) ?? []) ?? [];
    if (outline && recalled.length === outline.times.length) {
      yield* recalled.map((known) => () => Promise.resolve({ known }));
    } else {
      const found: ClipOutline = (outline = { times: [] });
      const onDamage = (message: string): unknown => (found.damage = message);
      for await (const frame of framesEach(clip.file, every, { side: WORKING_SIDE, onDamage })) {
        found.times.push(frame.time);
        yield stepFor(clip, frame, pass);
      }
    }
    const { times, damage } = outline;
    if (times.length === 0)
      throw new UnreadableImage(`The video has no frame that can be read${damage ? ` (${damage})` : ''}.`);
    if (damage)
      others.push({
        file: clip.file,
        problem: `A part of the video is damaged (${damage}). It gave ${count(times.length, 'frame')}.`,
      });
    cache.saveClip(clip, every, outline);
    const markedTimes = new Set(markedIn.get(clip.hash)?.flatMap(({ path }) => frameAt(path)?.time ?? []));
    yield* stepsAt(clip, [...difference(markedTimes, times)], pass);
  }

  async function* steps(): AsyncGenerator<Step> {
    for (const file of shuffled(files, seeded(0, 'reading order'))) {
      try {
        yield* stepsOf(await identifyClip(file, cache));
      } catch (error) {
        others.push(asUnreadable(file, error));
      }
      left--;
      await advance();
    }
  }
  const frames = await pass.run(
    steps(),
    () => left,
    () => advance(0),
  );
  return sort(frames, ({ file }) => wholeFileOf(file)).concat(others);
}

/** Just these frames. Those of a clip that cannot be read are left out. */
export async function* namedFrames(places: FramePlace[], pass: Pass): AsyncGenerator<Step> {
  for (const [file, own] of groups(places, ({ clip }) => clip)) {
    try {
      yield* stepsAt(
        await identifyClip(file, pass.project.cache),
        own.map(({ time }) => time),
        pass,
      );
    } catch (error) {
      const { problem } = asUnreadable(file, error);
      if (remedyOf(problem) === 'setUpFfmpeg') throw error;
      if (error instanceof UnreadableImage) pass.work.notify(joined(`${file}:`, problem));
    }
  }
}

async function* stepsAt(clip: Clip, times: number[], pass: Pass): AsyncGenerator<Step> {
  const unknown: number[] = [];
  for (const time of times) {
    const known = recall(clip, time, pass);
    if (known) yield () => Promise.resolve({ known });
    else unknown.push(time);
  }
  for await (const frame of framesAt(clip.file, unknown, WORKING_SIDE)) yield stepFor(clip, frame, pass);
}

async function identifyClip(file: string, cache: Cache): Promise<Clip> {
  const stamp = await stampOf(file);
  return { file, stamp, hash: cache.knownHash(file, stamp) ?? (await clipHash(file)) };
}

function identityAt({ file, stamp, hash }: Clip, time: number): Clip {
  return { file: framePath({ clip: file, time }), stamp, hash: frameHash(hash, time) };
}

function recall(clip: Clip, time: number, pass: Pass): KnownFile | undefined {
  const identity = identityAt(clip, time);
  const image = pass.recognise(identity.hash);
  return image && { ...identity, ...image };
}

function stepFor(clip: Clip, frame: ClipFrame, pass: Pass): Step {
  return () => summarise(identityAt(clip, frame.time), () => ({ ...frame, remark: null }), pass);
}
