// The entry of the process that runs an ONNX model for a ModelRunner.
import { firstLine, messageOf } from '../../common/errors';
import { ImageModel } from './image-model';
import type { FromModel, ToModel } from './messages';

let model: Promise<ImageModel> | undefined;

async function answer({ spec, provider, images }: ToModel): Promise<FromModel> {
  try {
    const loaded = await (model ??= ImageModel.load(spec, provider));
    return { features: await loaded.describe(images), takes: loaded.takes };
  } catch (error) {
    return { problem: firstLine(messageOf(error)) };
  }
}

process.on('message', (request: ToModel) => void answer(request).then((reply) => process.send?.(reply)));
process.on('disconnect', () => process.exit());
// Ctrl+C reaches every process of the terminal. The parent decides what it means.
process.on('SIGINT', () => {});
