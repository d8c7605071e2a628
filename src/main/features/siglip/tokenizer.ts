import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { SIGLIP_TOKENS } from './graph';

/** It ends a text, and fills the rest of it. */
const END = 1;
/** The token of the byte 0. Those of the other bytes follow it. */
const FIRST_BYTE = 3;
/** SigLIP learned with no ASCII punctuation, but its tokenizer.json lets these through. */
const MISSED_PUNCTUATION = /[/<>]/g;
/** To SentencePiece they are spaces, which it trims. Pasted Arabic often ends in one. */
const INVISIBLE_MARKS = /[\u200B-\u200F]/g;

/** Returns a function from a text to the numbers that SentencePiece gives for it, cut or filled to SigLIP's length. */
export async function loadTokenizer(
  file: string,
): Promise<(text: string) => { tokens: Float32Array; isCut: boolean }> {
  const tokenizer = new Tokenizer(JSON.parse(await readFile(file, 'utf8')) as object, {});
  // What the vocabulary lacks is spelled in bytes. The library does that only for other kinds of tokenizer.
  const numbersOf = (piece: string): number | number[] =>
    tokenizer.token_to_id(piece) ?? Array.from(Buffer.from(piece), (byte) => FIRST_BYTE + byte);
  return (text) => {
    const pieces = tokenizer.tokenize(text.replace(MISSED_PUNCTUATION, '').replace(INVISIBLE_MARKS, ' '));
    const numbers = pieces.flatMap(numbersOf);
    const tokens = new Float32Array(SIGLIP_TOKENS).fill(END);
    tokens.set(numbers.slice(0, SIGLIP_TOKENS - 1));
    return { tokens, isCut: numbers.length >= SIGLIP_TOKENS };
  };
}
