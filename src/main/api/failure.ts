import { ORPCError, ValidationError } from '@orpc/contract';
import { explain } from '../common/errors';

/** The one shape in which the API fails: a message that is a line for the user. */
export function asFailure(error: unknown): ORPCError<'FAILED', undefined> {
  const invalid =
    error instanceof ORPCError && error.cause instanceof ValidationError ? error.cause : undefined;
  const message = invalid?.issues.at(0)?.message ?? explain(error);
  if (process.env.LABELPICK_DEBUG && !invalid) console.error(new Date().toISOString(), error);
  return new ORPCError('FAILED', { status: 422, message, cause: error });
}
