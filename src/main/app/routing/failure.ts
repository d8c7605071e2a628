import { ORPCError, ValidationError } from '@orpc/contract';
import { explain } from '../../common/messages/errors';
import { refusalOf } from '../../domain/values/fields';
import { textOf, type Message } from '../../domain/values/message';

/** The one shape in which the API fails: with a message for the user. */
export function asFailure(error: unknown): ORPCError<'FAILED', Message> {
  const invalid =
    error instanceof ORPCError && error.cause instanceof ValidationError ? error.cause : undefined;
  const data = invalid ? refusalOf(invalid.issues[0]) : explain(error);
  if (process.env.LABELPICK_DEBUG && !invalid) console.error(new Date().toISOString(), error);
  return new ORPCError('FAILED', { status: 422, message: textOf(data), data, cause: error });
}
