// It runs in the worker that stays, so a click never waits behind the encoding of the next images.
import type { Mask, Prompt } from '../../../domain/labels/mask';
import { loadDecoder, type Decoder, type Embedding } from '../../../features/sam/sam';
import type { Project } from '../../../store/project';
import { embeddingOf, requireImage } from './embeddings';

let decoder: Decoder | undefined;
let last: { hash: string; embedding: Embedding } | undefined;

export async function proposeFor(
  project: Project,
  { id, prompt }: { id: number; prompt: Prompt },
): Promise<Mask> {
  const item = requireImage(project.db, id);
  decoder ??= await loadDecoder();
  if (last?.hash !== item.hash) last = { hash: item.hash, embedding: await embeddingOf(project, item) };
  return decoder(last.embedding, prompt, [item.height, item.width]);
}
