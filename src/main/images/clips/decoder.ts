import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable } from 'node:stream';
import type { Capture } from '../../domain/items/item';
import { cameraName } from '../capture';
import type { Pixels } from '../pixels';
import { UnreadableImage, checkSize } from '../unreadable';
import { findFfmpeg, timingOption, WITHOUT_FFMPEG } from './ffmpeg';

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
const REPORT = /^\[[^\]]*showinfo[^\]]*\] \[info\] n: *\d+ pts: *(-?\d+) .* sar:(\d+)\/(\d+) s:(\d+)x(\d+) /;
const TAG = /^(?:\[info\])? +([\w.]+) *: (.*)/;
const ERROR = /\[(?:error|fatal)\] (.*)/;
const PPM_HEADER = /^P6\n(\d+) (\d+)\n255\n/;

/** Decodes a clip as a stream. ffmpeg writes the frames to one pipe, and reports each one's time to another. */
export async function* decodeClip(file: string, decoding: Decoding): AsyncGenerator<ClipFrame> {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg) throw new UnreadableImage(WITHOUT_FFMPEG);
  const child = spawn(ffmpeg, argumentsFor(file, decoding), {
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const ended = new Promise<number | null>((resolve) =>
    child.once('close', resolve).once('error', () => resolve(null)),
  );
  const log = new Log(child.stderr);
  try {
    for await (const pixels of picturesIn(child.stdout)) {
      const report = await log.nextReport();
      if (report) yield { ...report, pixels, capture: captureAt(report.time, log.tags) };
    }
    const hasFailed = (await ended) !== 0;
    const error = log.error?.replace(`file:${file}: `, '');
    if (hasFailed)
      throw new UnreadableImage(
        `The video is damaged, or of a kind that ffmpeg cannot read (${error ?? 'it stopped'}).`,
      );
    if (error) decoding.onDamage?.(error);
  } finally {
    // Its end is a signal, which must not come while the caller computes. See worker/serve.ts.
    if (child.kill('SIGKILL')) await once(child, 'exit');
  }
}

function argumentsFor(file: string, { select, side, from, to }: Decoding): string[] {
  const shrinking = side ? `min(1,${side}/min(iw*sar,ih))` : '1';
  const filters = [
    'settb=AVTB',
    ...(to === undefined ? [] : [`trim=end_pts=${(to + 1) * 1000}`]),
    `select='${select}'`,
    'showinfo=checksum=0',
    `scale=w='max(1,round(iw*sar*${shrinking}))':h='max(1,round(ih*${shrinking}))'`,
  ];
  return [
    ...['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'repeat+level+info'],
    ...['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS],
    // So that a frame has the same time whether or not there was a seek.
    ...['-copyts', '-start_at_zero'],
    ...(from ? ['-noaccurate_seek', '-ss', String(from / 1000)] : []),
    ...['-i', `file:${file}`, '-map', '0:V:0', '-vf', filters.join()],
    ...[timingOption(), 'passthrough', '-enc_time_base', '1/1000000'],
    ...['-c:v', 'ppm', '-pix_fmt', 'rgb24', '-threads', '1', '-f', 'image2pipe', '-'],
  ];
}

async function* picturesIn(stream: Readable): AsyncGenerator<Pixels> {
  let [parts, length] = [[] as Buffer[], 0];
  let needed = 1;
  for await (const part of stream as AsyncIterable<Buffer>) {
    parts.push(part);
    length += part.length;
    while (length >= needed) {
      const bytes = Buffer.concat(parts);
      const [header, ...sides] = PPM_HEADER.exec(bytes.toString('latin1', 0, 32)) ?? [];
      const [width, height] = sides.map(Number);
      if (header) checkSize({ width, height });
      needed = header ? header.length + 3 * width * height : length + 1;
      if (!header || length < needed) break;
      yield { width, height, channels: 3, data: bytes.subarray(header.length, needed) };
      [parts, length] = [[bytes.subarray(needed)], length - needed];
      needed = 1;
    }
  }
}

type Report = Pick<ClipFrame, 'time' | 'width' | 'height'>;

/** What ffmpeg says. It is read at once, or a full pipe would stop the decoding. */
class Log {
  readonly tags = new Map<string, string>();
  error: string | undefined;
  private readonly reports = new PassThrough({ objectMode: true });
  private readonly unread = this.reports[Symbol.asyncIterator]() as AsyncIterator<Report, undefined>;

  constructor(stream: Readable) {
    createInterface(stream)
      .on('line', (line) => this.read(line))
      .on('close', () => this.reports.end());
  }

  async nextReport(): Promise<Report | undefined> {
    return (await this.unread.next()).value;
  }

  private read(line: string): void {
    const [report, tag] = [REPORT.exec(line), TAG.exec(line)];
    this.error ??= ERROR.exec(line)?.[1];
    if (tag && !this.tags.has(tag[1])) this.tags.set(tag[1], tag[2]);
    if (!report) return;
    const [microseconds, across, down, width, height] = report.slice(1).map(Number);
    this.reports.write({
      time: Math.floor(microseconds / 1000),
      width: Math.round(width * (across / down || 1)),
      height,
    });
  }
}

function captureAt(time: number, tags: Map<string, string>): Capture {
  const tag = (...names: string[]): string | undefined => names.map((name) => tags.get(name)).find(Boolean);
  const [, day, clock] =
    /^(\S{10})[T ](\S{8})/.exec(tag('com.apple.quicktime.creationdate', 'creation_time') ?? '') ?? [];
  const start = Date.parse(`${day}T${clock}Z`);
  const position = /^([-+][\d.]+)([-+][\d.]+)/.exec(
    tag('com.apple.quicktime.location.ISO6709', 'location') ?? '',
  );
  return {
    taken: start > 0 ? start + time : undefined,
    camera: cameraName(tag('com.apple.quicktime.make', 'make'), tag('com.apple.quicktime.model', 'model')),
    ...(position && { latitude: Number(position[1]), longitude: Number(position[2]) }),
  };
}
