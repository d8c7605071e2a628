import { UserError } from './errors';

/** For the name of a new class. U+FFFD stands for a letter that some program could not decode. */
export function legible(name: string): string {
  if (!name.includes('\ufffd')) return name;
  throw new UserError({
    text: `The class "${name}" has a letter that was lost in the wrong encoding. Mend it in the file, or choose the encoding.`,
    remedy: 'chooseEncoding',
  });
}
