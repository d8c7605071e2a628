import { UserError } from '../../common/messages/errors';

/** A letter of any script, a digit, or a symbol such as an emoji. */
const MEANINGFUL = /[\p{Letter}\p{Number}\p{Other_Symbol}]/u;

/** SigLIP's tokenizer drops punctuation, and what then matches best is just whatever looks most like a photo. */
export function requireWords(words: string): void {
  if (!MEANINGFUL.test(words))
    throw new UserError(`SigLIP can read nothing in "${words}". Say in words what to look for.`);
}
