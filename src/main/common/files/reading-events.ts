import { EventEmitter } from 'node:events';

/** Lets the host of a process hear of a file that takes long to read, whichever reader has come upon it. */
export const readingEvents = new EventEmitter<{
  started: [name: string, megabytes: number];
  /** By a megabyte. */
  advanced: [];
}>();
