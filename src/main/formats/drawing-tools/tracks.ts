// A track has an object's shape in some frames of a clip, and its tool fills in those between.
import { sort } from 'd3-array';
import { UserError } from '../../common/messages/errors';

export interface Keyframe {
  frame: number;
  /** In its own frame, and in those up to the next keyframe. */
  shows: { here: boolean; onwards: boolean };
}

export interface Track<Key extends Keyframe, Shape> {
  keyframes: Key[];
  /** The frame up to which the last keyframe holds, if it shows onwards. */
  end?: number;
  /** At this share of the way from one keyframe to the next. */
  shapeAt(from: Key, to: Key, share: number): Shape;
}

/** A few lines of a file can span any number of frames. */
const MOST_SHAPES = 5e6;

/** The frames that show something, in order. Only every `step`th was shown to the annotator. */
export function shapesByFrame<Key extends Keyframe, Shape>(
  tracks: Track<Key, Shape>[],
  file: string,
  step = 1,
): [number, Shape[]][] {
  const frames = new Map<number, Shape[]>();
  let shapes = 0;
  function add(frame: number, shape: Shape): void {
    if (++shapes > MOST_SHAPES)
      throw new UserError(
        `The tracks of ${file} have more than ${MOST_SHAPES.toLocaleString('en')} shapes. Export fewer clips at a time.`,
      );
    if (!frames.get(frame)?.push(shape)) frames.set(frame, [shape]);
  }
  for (const track of tracks) {
    const keyframes = sort(track.keyframes, ({ frame }) => frame);
    for (const [place, from] of keyframes.entries()) {
      if (from.shows.here) add(from.frame, track.shapeAt(from, from, 0));
      if (!from.shows.onwards) continue;
      const to = keyframes.at(place + 1);
      const stop = to?.frame ?? (track.end ?? from.frame) + 1;
      for (let frame = from.frame + step; frame < stop; frame += step)
        add(frame, track.shapeAt(from, to ?? from, (frame - from.frame) / (stop - from.frame)));
    }
  }
  return sort(frames, ([frame]) => frame);
}

export function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
