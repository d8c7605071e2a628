/* A frame's path is its clip's, and then its time as a media fragment has it: `night/0042.mp4#t=12.040`. */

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

/** Undefined for a whole file. */
export function frameAt(path: string): FramePlace | undefined {
  const match = /#t=(\d+)\.(\d{3})$/.exec(path);
  return match ? { clip: path.slice(0, match.index), time: Number(match[1] + match[2]) } : undefined;
}

/** The file that a path is of, or is within. */
export function wholeFileOf(path: string): string {
  return frameAt(path)?.clip ?? path;
}
