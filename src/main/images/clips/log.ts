import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable } from 'node:stream';
import type { Colours } from './tone-mapping';

const REPORT = /^\[[^\]]*showinfo[^\]]*\] \[info\] n: *\d+ pts: *(-?\d+) .* sar:(\d+)\/(\d+) s:(\d+)x(\d+) /;
/** The last that is said of each frame. */
const COLOURS = /(?:color_primaries:(\S+))? color_trc:(\S+)/;
const TAG = /^(?:\[info\])? +([\w.]+) *: (.*)/;
const ERROR = /\[(?:error|fatal)\] (.*)/;
/** What is said of a file that has been opened, and of each frame that has been decoded. */
const PROGRESS = /\[info\]|0\.000000$/;

type Report = Record<'time' | 'width' | 'height', number> & Colours;

/** What ffmpeg says. It is read at once, or a full pipe would stop the decoding. */
export class Log {
  /** By their names in small letters, since Matroska has them in capitals. */
  readonly tags = new Map<string, string>();
  readonly closed: Promise<unknown>;
  error: string | undefined;
  private begun: Report | undefined;
  private readonly reports = new PassThrough({ objectMode: true });
  private readonly unread = this.reports[Symbol.asyncIterator]() as AsyncIterator<Report, undefined>;

  constructor(stream: Readable, onProgress: () => void) {
    const lines = createInterface(stream).on('line', (line) => {
      if (PROGRESS.test(line)) onProgress();
      this.read(line);
    });
    this.closed = once(lines, 'close').then(() => {
      this.endReport();
      this.reports.end();
    });
  }

  async nextReport(): Promise<Report | undefined> {
    return (await this.unread.next()).value;
  }

  private read(line: string): void {
    const [report, colours, tag] = [REPORT.exec(line), COLOURS.exec(line), TAG.exec(line)];
    this.error ??= ERROR.exec(line)?.[1];
    if (tag && !this.tags.has(tag[1].toLowerCase())) this.tags.set(tag[1].toLowerCase(), tag[2]);
    if (colours) this.endReport({ primaries: colours[1], transfer: colours[2] });
    if (!report) return;
    this.endReport();
    const [microseconds, across, down, width, height] = report.slice(1).map(Number);
    this.begun = {
      time: Math.floor(microseconds / 1000),
      width: Math.round(width * (across / down || 1)),
      height,
    };
  }

  private endReport(colours?: Colours): void {
    if (this.begun) this.reports.write({ ...this.begun, ...colours });
    this.begun = undefined;
  }
}
