// Label Studio's boxes on video, from its JSON or JSON-MIN.
import { greatest } from 'd3-array';
import { z } from 'zod';
import { kindByName } from '../../common/files/file-names';
import { framePath, numberedFrameName } from '../../domain/items/frame';
import { Box } from '../../domain/labels/box';
import { textsAmong, type Answers } from '../answers/answers';
import { answersOfMarks, unknownShape, type Mark, type MarkedImage } from '../boxes/marks';
import { IN_SHARES } from '../boxes/place';
import { boxAt } from '../boxes/shapes';
import { between, shapesByFrame, type Keyframe } from './tracks';

/** Its frames count from 1, and its sides are in percent. */
const Key = Box.extend({
  frame: z.number(),
  time: z.number().nullish(),
  enabled: z.boolean().default(true),
  rotation: z.number().nullish(),
});
const Track = z.object({
  sequence: z.array(Key),
  labels: z.array(z.string()).nullish(),
  framesCount: z.number().nullish(),
  duration: z.number().nullish(),
});
type Key = z.infer<typeof Key>;
type Track = z.infer<typeof Track>;

/** One person's work on a task. Each of its `results` comes with the name of its control. */
export interface Submission {
  data: Record<string, unknown>;
  annotator?: string;
  results: [control: string, value: unknown][];
}

export function namesClip(value: unknown): boolean {
  return (
    typeof value === 'string' && [value, value.split('?')[0]].some((name) => kindByName(name) === 'clip')
  );
}

export function hasTrack({ results }: Submission): boolean {
  return results.some(([, value]) => isSequence(value));
}

function isSequence(value: unknown): boolean {
  return value instanceof Object && 'sequence' in value;
}

export function answersOfVideos(submissions: Submission[], file: string): Answers {
  const others = new Set<string>();
  const images = submissions.flatMap(({ data, annotator, results }) => {
    const [clip = ''] = textsAmong(data.video, Object.values(data).find(namesClip));
    const tracks: Track[] = [];
    for (const [control, value] of results) {
      const { data: track } = Track.safeParse(value);
      if (track) tracks.push(track);
      else if (isSequence(value)) return { names: [clip], marks: [unknownShape(`sequence of ${control}`)] };
      else others.add(control);
    }
    return framesOf(clip, tracks, file).map((frame) => ({ ...frame, annotator }));
  });
  const unused = [...others].map((control) => ({
    what: `"${control}"`,
    reason: 'Of a video, only the boxes are read.',
  }));
  return { ...answersOfMarks("Label Studio's boxes on video", images), unused };
}

function framesOf(clip: string, tracks: Track[], file: string): MarkedImage[] {
  const rate = rateOf(tracks);
  const frames = shapesByFrame<Key & Keyframe, Mark[]>(
    tracks.map(({ sequence, labels, framesCount }) => ({
      keyframes: sequence.map((key) => ({ ...key, shows: { here: true, onwards: key.enabled } })),
      end: framesCount ?? undefined,
      shapeAt: (from: Key, to: Key, share: number) =>
        (labels?.length ? labels : ['']).map((name) => markAt(name, from, to, share)),
    })),
    file,
  );
  return frames.map(([frame, marks]) => ({
    names: [
      rate ? framePath({ clip, time: (1000 * (frame - 1)) / rate }) : numberedFrameName(clip, frame - 1),
    ],
    marks: marks.flat(),
    canvas: IN_SHARES,
  }));
}

/** It counts frames at a rate of its own, 24 a second unless it is told the clip's. So they are named by time. */
function rateOf(tracks: Track[]): number | undefined {
  const { frame = 0, time } =
    greatest(
      tracks.flatMap(({ sequence }) => sequence),
      (key) => key.frame,
    ) ?? {};
  const { framesCount, duration } = tracks.at(0) ?? {};
  if (time) return frame / time;
  return framesCount && duration ? framesCount / duration : undefined;
}

function markAt(name: string, from: Key, to: Key, share: number): Mark {
  // Its bounds would depend on the clip's sides, which the file does not have.
  if (from.rotation || to.rotation) return unknownShape('turned box on a video');
  const sides = ['x', 'y', 'width', 'height'] as const;
  return boxAt(
    name,
    sides.map((side) => between(from[side], to[side], share) / 100),
  );
}
