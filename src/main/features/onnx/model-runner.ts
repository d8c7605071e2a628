import { fork, type ChildProcess } from 'node:child_process';
import { on } from 'node:events';
import { messageOf, UserError } from '../../common/errors';
import { packageFile } from '../../common/installation';
import type { Pixels } from '../../images/pixels';
import type { FromModel, ModelAnswer, ModelSpec, ToModel } from './messages';
import { findProviders } from './providers';
import { requireOnnxRuntime } from './runtime';

const IDLE_MS = 5000;

/**
 * Runs a model in a process of its own, one request at a time. ONNX Runtime blocks its thread, which would
 * stop the decoding; and a GPU driver's crash then ends only that process. It ends by itself when idle.
 */
export class ModelRunner {
  private providers: string[] | undefined;
  private child: ChildProcess | undefined;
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
      return await this.ask({ spec: this.spec, provider, images });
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

  private async ask(request: ToModel): Promise<ModelAnswer> {
    const child = (this.child ??= fork(packageFile('out/main/model.js'), {
      // Otherwise ONNX Runtime reports each model that it loads to Microsoft.
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', process.env.LABELPICK_DEBUG ? 'inherit' : 'ignore', 'ipc'],
    }));
    const replies = on(child, 'message', { close: ['exit'] }) as AsyncIterable<[FromModel]>;
    child.ref();
    child.channel?.ref();
    child.send(request);
    for await (const [reply] of replies) {
      if ('problem' in reply) throw new Error(reply.problem);
      child.unref();
      child.channel?.unref();
      this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
      return reply;
    }
    throw new Error(
      `its process ended (${child.signalCode ?? `code ${child.exitCode}`}), perhaps for lack of memory`,
    );
  }

  private stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
