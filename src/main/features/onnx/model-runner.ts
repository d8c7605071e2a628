import { messageOf, UserError } from '../../common/errors';
import { createWork } from '../../common/work';
import type { Pixels } from '../../images/pixels';
import { Worker } from '../../worker/worker';
import type { ModelAnswer, ModelSpec } from './model-spec';
import { findProviders } from './providers';
import { describing } from './routines';
import { requireOnnxRuntime } from './runtime';

const IDLE_MS = 5000;

/**
 * Runs a model in a process of its own, one request at a time. ONNX Runtime blocks its thread, which would
 * stop the decoding; and a GPU driver's crash then ends only that process. It ends by itself when idle.
 */
export class ModelRunner {
  private providers: string[] | undefined;
  private worker: Worker | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly spec: ModelSpec,
    private readonly notify: (notice: string) => void,
  ) {}

  async run(images: Pixels[]): Promise<ModelAnswer> {
    clearTimeout(this.idle);
    if (!this.providers) {
      requireOnnxRuntime();
      this.providers = await findProviders();
    }
    const [provider, ...others] = this.providers;
    try {
      // Otherwise ONNX Runtime reports each model that it loads to Microsoft.
      const worker = (this.worker ??= new Worker('model', { ...process.env, ORT_DISABLE_TELEMETRY: '1' }));
      const answer = await worker.run(describing, { spec: this.spec, provider, images }, createWork());
      worker.rest();
      this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
      return answer;
    } catch (error) {
      this.stop();
      if (others.length === 0)
        throw new UserError(`The model ${this.spec.file} cannot be run: ${messageOf(error)}`, {
          cause: error,
        });
      this.notify(`The model failed on ${provider}, and goes on with ${others[0]}: ${messageOf(error)}`);
      this.providers = others;
      return this.run(images);
    }
  }

  private stop(): void {
    void this.worker?.kill();
    this.worker = undefined;
  }
}
