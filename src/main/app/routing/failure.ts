import { ORPCError, ValidationError } from '@orpc/contract';
import { explain } from '../../common/messages/errors';
import { LACKS_DINOV2 } from '../../domain/machine/model';
import { lacksDinov2 } from '../../features/dinov2/install';

/** The one shape in which the API fails: a message that is a line for the user. */
export function asFailure(error: unknown): ORPCError<'FAILED', typeof LACKS_DINOV2 | undefined> {
  const invalid =
    error instanceof ORPCError && error.cause instanceof ValidationError ? error.cause : undefined;
  const message = invalid?.issues.at(0)?.message ?? explain(error);
  if (process.env.LABELPICK_DEBUG && !invalid) console.error(new Date().toISOString(), error);
  const data = lacksDinov2(error) ? LACKS_DINOV2 : undefined;
  return new ORPCError('FAILED', { status: 422, message, data, cause: error });
}
