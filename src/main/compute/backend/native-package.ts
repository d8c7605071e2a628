import { join } from 'node:path';
import { homeFolder } from '../../common/files/paths';

export const NATIVE_PACKAGE = '@tensorflow/tfjs-node-gpu';

/** A link to the libtensorflow that the user chose. It is in their own folder, since the app's may be read-only. */
export function libraryLink(): string {
  return join(homeFolder(), 'libtensorflow');
}

/** A link to the folder whose `lib` has the CUDA and cuDNN for models, where the system does not. */
export function cudaLink(): string {
  return join(homeFolder(), 'cuda');
}
