import type { Readable } from 'node:stream';
import { StallWatch } from '../../common/control/stall-watch';
import { startTethered } from '../../common/control/tethered';
import type { Capture } from '../../domain/items/item';
import type { Pixels } from '../pixels';
import { UnreadableImage, checkSize } from '../unreadable';
import { captureOfClip } from './clip-tags';
import { findFfmpeg, WITHOUT_FFMPEG } from './ffmpeg';
import { Log } from './log';
import { shownPixels, type RawFrame } from './tone-mapping';

export interface ClipFrame {
  /** From the clip's start, in milliseconds. It is the frame's own, so it names just this one. */
  time: number;
  /** Of the whole frame, upright and with square pixels. */
  width: number;
  height: number;
  pixels: Pixels;
  capture: Capture;
}

export interface Decoding {
  /** An expression of ffmpeg's `select`, in which `pts` counts microseconds. */
  select: string;
  /** The most that a frame's shorter side is to have. */
  side?: number;
  /** In milliseconds: where to seek to, and where to stop. */
  from?: number;
  to?: number;
  /** Hears of the first error that the decoding got past. */
  onDamage?: (message: string) => void;
}

/** A playlist could lead to any file or host, so only plain containers are opened. */
const CONTAINERS = 'mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,mxf';
const PPM_HEADER = /^P6\n(\d+) (\d+)\n(255|65535)\n/;
/** How long ffmpeg may go without decoding any frame, wanted or not, while it is waited for. */
const PATIENCE_SECONDS = 30;
const STALLED = `ffmpeg made no progress on the video for ${PATIENCE_SECONDS} seconds, and was stopped. Check its disk, or convert it.`;

/** Those before 5.1, which know `-fps_mode` by the name that later ones have dropped. */
const oldPrograms = new Set<string>();

/** Decodes a clip as a stream. ffmpeg writes the frames to one pipe, and reports each one's time to another. */
export async function* decodeClip(file: string, decoding: Decoding): AsyncGenerator<ClipFrame> {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg) throw new UnreadableImage(WITHOUT_FFMPEG);
  const isOld = oldPrograms.has(ffmpeg);
  const child = startTethered(ffmpeg, argumentsFor(file, decoding, isOld ? '-vsync' : '-fps_mode'));
  const watch = new StallWatch(PATIENCE_SECONDS, () => new UnreadableImage(STALLED));
  const log = new Log(child.stderr, () => watch.noteProgress());
  const pictures = picturesIn(child.stdout);
  try {
    for (let next; !(next = await watch.waitFor(pictures.next())).done;) {
      const report = await watch.waitFor(log.nextReport());
      if (!report) continue;
      const [{ time, width, height }, { taken, ...capture }] = [report, captureOfClip(log.tags)];
      const pixels = shownPixels(next.value, report);
      yield { time, width, height, pixels, capture: { ...capture, taken: taken && taken + time } };
    }
    const [hasSucceeded] = await watch.waitFor(Promise.all([child.succeeded, log.closed]));
    const error = log.error?.replace(`file:${file}: `, '');
    if (!isOld && error?.startsWith("Unrecognized option 'fps_mode'")) {
      oldPrograms.add(ffmpeg);
      yield* decodeClip(file, decoding);
    } else if (!hasSucceeded)
      throw new UnreadableImage(
        `The video is damaged, or of a kind that ffmpeg cannot read (${error ?? 'it stopped'}).`,
      );
    else if (error) decoding.onDamage?.(error);
  } finally {
    // Its end is a signal, which must not come while the caller computes. See worker/serve.ts.
    await child.stop();
  }
}

function argumentsFor(file: string, { select, side, from, to }: Decoding, timing: string): string[] {
  const shrinking = side ? `min(1,${side}/min(iw*sar,ih))` : '1';
  const filters = [
    'settb=AVTB',
    ...(to === undefined ? [] : [`trim=end_pts=${(to + 1) * 1000}`]),
    // Each frame prints a line, so that a long stretch with no wanted frame still shows progress.
    `select='print(0,32);${select}'`,
    'showinfo=checksum=0',
    // From version 8 on, the scaler refuses curves that it cannot convert, such as log100, even to leave them alone.
    'setparams=color_trc=unknown:color_primaries=unknown',
    `scale=w='max(1,round(iw*sar*${shrinking}))':h='max(1,round(ih*${shrinking}))'`,
    // ffmpeg takes the one that loses no depth.
    'format=rgb24|rgb48be',
  ];
  return [
    ...['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'repeat+level+info'],
    ...['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS],
    // So that a frame has the same time whether or not there was a seek.
    ...['-copyts', '-start_at_zero'],
    ...(from ? ['-noaccurate_seek', '-ss', String(from / 1000)] : []),
    ...['-i', `file:${file}`, '-map', '0:V:0', '-vf', filters.join()],
    ...[timing, 'passthrough', '-enc_time_base', '1/1000000'],
    ...['-c:v', 'ppm', '-threads', '1', '-f', 'image2pipe', '-'],
  ];
}

async function* picturesIn(stream: Readable): AsyncGenerator<RawFrame> {
  let [parts, length] = [[] as Buffer[], 0];
  let needed = 1;
  for await (const part of stream as AsyncIterable<Buffer>) {
    parts.push(part);
    length += part.length;
    while (length >= needed) {
      const bytes = Buffer.concat(parts);
      const [header, ...numbers] = PPM_HEADER.exec(bytes.toString('latin1', 0, 32)) ?? [];
      const [width, height, most] = numbers.map(Number);
      const depth = most > 255 ? 2 : 1;
      if (header) checkSize({ width, height });
      needed = header ? header.length + 3 * depth * width * height : length + 1;
      if (!header || length < needed) break;
      yield { width, height, depth, data: bytes.subarray(header.length, needed) };
      [parts, length] = [[bytes.subarray(needed)], length - needed];
      needed = 1;
    }
  }
}
