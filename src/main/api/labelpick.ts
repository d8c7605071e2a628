// The engine's face to its hosts: the command line, the HTTP server and, through that, the window.
import { createRouterClient } from '@orpc/server';
import { pictureOf, type PictureSize } from '../app/browse/pictures';
import { Engine } from '../app/engine';
import type { Thumbnail } from '../store/cache';
import { plainApi, type PlainApi, type Watcher } from './plain-api';
import { router, type Api } from './router';

export type { Api, PictureSize, PlainApi };
export { TASK_NAMES } from '../../tasks';
export { STRATEGY_NAMES } from '../selection/registry';
export { LabelpickError } from './plain-api';
export { spell, type Spelled } from './spelling';

export class Labelpick {
  /** For a transport to serve: the routes, and what each call to one is given. */
  readonly router = router;
  readonly context = { engine: new Engine() };
  /** The same routes, to call in this process. */
  readonly api: Api = createRouterClient(router, { context: this.context });

  plain(watcher: Watcher): PlainApi {
    return plainApi(this.api, watcher);
  }

  /** An image of a project that is open, by the project's key and the image's hash. */
  async picture(key: string, hash: string, size: PictureSize): Promise<Thumbnail | undefined> {
    const project = this.context.engine.withKey(key);
    if (!project) return undefined;
    return pictureOf(project, hash, size).catch((error: unknown) => {
      if (!project.discardCacheIfDamaged(error)) throw error;
      return pictureOf(project, hash, size);
    });
  }

  close(): void {
    this.context.engine.close();
  }

  /** Ends the workers now, and closes once the cancelled jobs have cleaned up, as an export must. */
  shutDown(): void {
    this.context.engine.workers.close();
    process.once('beforeExit', () => this.close());
  }
}
