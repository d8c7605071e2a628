import { once } from '../../common/control/once';
import { createWork, type Work } from '../../common/control/work';
import { messageOf, UserError } from '../../common/messages/errors';
import { nvidiaMemory } from '../../compute/backend/device';
import { modelEnvironment } from '../../compute/backend/environment';
import type { Pixels } from '../../images/pixels';
import { Worker } from '../../worker/worker';
import type { Pace } from '../extractor';
import type { ModelAnswer, ModelSpec } from './model-spec';
import { paceFor } from './pace';
import { describing } from './routines';
import { requireOnnxRuntime } from './runtime';

/**
 * Runs a model in processes of its own, one for each request in flight. ONNX Runtime blocks its thread, which
 * would stop the decoding; and a GPU driver's crash then ends only such a process. They end with the routine.
 */
export class ModelRunner {
  private readonly idle: Worker[] = [];
  /** The first is the one in use. */
  private readonly providers = once(() => {
    requireOnnxRuntime();
    return this.findProviders();
  });

  constructor(
    private readonly spec: ModelSpec,
    private readonly findProviders: () => Promise<string[]>,
    private readonly notify: Work['notify'],
  ) {}

  async pace(): Promise<Pace> {
    const [provider] = await this.providers();
    return paceFor(provider, provider === 'cpu' ? undefined : await nvidiaMemory());
  }

  async run(images: Pixels[]): Promise<ModelAnswer> {
    const providers = await this.providers();
    const [provider, fallback] = [providers[0], providers.at(1)];
    const worker = this.idle.pop() ?? new Worker('model', modelEnvironment());
    try {
      const answer = await worker.run(describing, { spec: this.spec, provider, images }, createWork());
      worker.rest();
      if (providers[0] === provider) this.idle.push(worker);
      else await worker.kill();
      return answer;
    } catch (error) {
      await worker.kill();
      if (!fallback)
        throw new UserError(`The model ${this.spec.file} cannot be run: ${messageOf(error)}`, {
          cause: error,
        });
      // Another request in flight may have given up on it already.
      if (providers[0] === provider) {
        this.notify(
          `The model failed on ${providers.shift()}, and goes on with ${fallback}: ${messageOf(error)}`,
        );
        await Promise.all(this.idle.splice(0).map((other) => other.kill()));
      }
      return this.run(images);
    }
  }
}
