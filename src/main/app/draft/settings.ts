import { resolve } from 'node:path';
import {
  DEFAULT_BLOCK_SIZE,
  DEFAULT_SEED,
  type SelectRequest,
  type Settings,
  type StrategyInfo,
} from '../../domain/batches/selection';
import type { Pricing } from '../../domain/prices/pricing';
import { findStrategy, optionsFor, STRATEGIES, STRATEGY_NAMES } from '../../selection/registry';
import type { StoredBatch } from '../../store/batches';

export function listStrategies(): StrategyInfo[] {
  return STRATEGIES.map((entry) => ({
    ...entry,
    options: Object.keys(entry.defaults) as StrategyInfo['options'],
  }));
}

/** A request's settings, with the defaults. An unknown strategy, or an option that it would ignore, is refused. */
export function settingsOf(request: SelectRequest): Settings {
  const { strategy = STRATEGY_NAMES[0], where, caps, holdOutBy } = request;
  return {
    strategy,
    options: optionsFor(findStrategy(strategy), request.options),
    blockSize: request.blockSize ?? DEFAULT_BLOCK_SIZE,
    seed: request.seed ?? DEFAULT_SEED,
    folderCap: request.folderCap ?? null,
    ...(where?.length && { where }),
    ...(caps?.length && { caps }),
    ...(holdOutBy !== undefined && { holdOutBy }),
    testSample: request.testSample ?? 0,
    checks: request.checks ?? 0,
  };
}

export function isNested({ strategy, options }: Settings): boolean {
  return findStrategy(strategy).isNested(options);
}

/** The draft outlives the folder that a command was run in. */
export function withAbsolutePath(pricing: Pricing | null | undefined): Pricing | null {
  return pricing?.kind === 'table' ? { ...pricing, file: resolve(pricing.file) } : (pricing ?? null);
}

/** An audit is drawn for its size, and so is the set of a strategy that is not nested. */
export function canMoveBudget({ audit, settings }: StoredBatch): boolean {
  return !audit && isNested(settings);
}
