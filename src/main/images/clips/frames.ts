import { sort } from 'd3-array';
import { chunksOf } from '../../common/collections/chunks';
import { type Decoding, type ClipFrame, decodeClip } from './decoder';

/** How many frames one expression names. ffmpeg limits its depth. */
const FRAMES_A_RUN = 48;
/** How long before a frame to seek to, in milliseconds. A container with no index lands after the key frame that is needed. */
const LEADS = [500, 30_000, Infinity];

/** The first frame of each stretch of `every` seconds, in one pass. */
export async function* framesEach(
  file: string,
  every: number,
  options: Pick<Decoding, 'side' | 'onDamage'>,
): AsyncGenerator<ClipFrame> {
  const stretchOf = (pts: string): string => `floor(${pts}/${1000 * Math.round(1000 * every)})`;
  const select = `gte(pts,0)*(isnan(prev_selected_pts)+gt(${stretchOf('pts')},${stretchOf('prev_selected_pts')}))`;
  let last = -1;
  for await (const frame of decodeClip(file, { ...options, select })) {
    // A change of size starts the selection anew, and a name must mean one frame.
    if (frame.time > last) yield frame;
    last = Math.max(last, frame.time);
  }
}

/** The frames that have just these times. One that the clip lacks is left out, and no other takes its place. */
export async function* framesAt(file: string, times: number[], side?: number): AsyncGenerator<ClipFrame> {
  for (const some of chunksOf(sort(times), FRAMES_A_RUN)) {
    const awaited = new Set(some);
    for (const lead of LEADS) {
      const first = Math.min(...awaited);
      const from = Math.max(0, first - lead);
      const isAwaited = [...awaited].map((time) => `eq(floor(pts/1000),${time})`).join('+');
      // After a seek, frames may be garbled or dropped until a key frame, so one must have come before.
      const select = from > 0 ? `st(0,max(ld(0),key*lt(pts,${1000 * first})))*(${isAwaited})` : isAwaited;
      for await (const frame of decodeClip(file, { select, side, from, to: Math.max(...awaited) })) {
        if (awaited.delete(frame.time)) yield frame;
        if (awaited.size === 0) break;
      }
      if (awaited.size === 0 || from === 0) break;
    }
  }
}
