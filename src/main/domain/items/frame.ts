/* A frame's path is its clip's, and then its time as a media fragment has it: `night/0042.mp4#t=12.040`. */

import { pageAt } from './page';

export interface FramePlace {
  clip: string;
  /** From the clip's start, in milliseconds. */
  time: number;
}

export function framePath({ clip, time }: FramePlace): string {
  return `${clip}#t=${(time / 1000).toFixed(3)}`;
}

/** How a file of labels or predictions names a frame by its number in the clip, from 0. */
export function numberedFrameName(clip: string, frame: number): string {
  return `${clip}#frame=${frame}`;
}

/** A frame as a file of labels or predictions names it: by its number, or by a time in milliseconds at which it shows. */
export interface NamedFrame {
  clip: string;
  number?: number;
  time?: number;
}

export function frameNamedBy(name: string): NamedFrame | undefined {
  const match = /#(frame|t)=(\d+(?:\.\d*)?)$/.exec(name);
  if (!match) return undefined;
  const [clip, value] = [name.slice(0, match.index), Number(match[2])];
  return match[1] === 'frame' ? { clip, number: value } : { clip, time: Math.round(1000 * value) };
}

/** Undefined for a whole file. */
export function frameAt(path: string): FramePlace | undefined {
  const match = /#t=(\d+)\.(\d{3})$/.exec(path);
  return match ? { clip: path.slice(0, match.index), time: Number(match[1] + match[2]) } : undefined;
}

/** The file that a path is of, or is within. */
export function wholeFileOf(path: string): string {
  return frameAt(path)?.clip ?? pageAt(path)?.file ?? path;
}
