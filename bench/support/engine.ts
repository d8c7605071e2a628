import { createRouterClient, type RouterClient } from '@orpc/server';
import { Engine } from '../../src/main/api/engine';
import { router } from '../../src/main/api/router';

/** The built product, as the command line drives it. */
export async function withEngine<Result>(
  use: (api: RouterClient<typeof router>) => Promise<Result>,
): Promise<Result> {
  const engine = new Engine();
  try {
    return await use(createRouterClient(router, { context: { engine } }));
  } finally {
    engine.close();
  }
}
