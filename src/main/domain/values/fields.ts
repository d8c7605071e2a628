// Inputs that are checked with a message for the user.
import { z } from 'zod';
import type { Message, Remedy } from './message';

/** What a failed check says. One with a remedy has it among its `params`. */
export function refusalOf({ message, params }: { message: string; params?: { remedy?: Remedy } }): Message {
  return params?.remedy ? { text: message, remedy: params.remedy } : message;
}

export const wholeNumber = (name: string, least: number): z.ZodNumber => {
  const error = `The ${name} must be a whole number, ${least} or more.`;
  return z.int({ error }).min(least, { error });
};
export const path = (name: string): z.ZodString => z.string().min(1, { error: `The ${name} needs a name.` });
export const oneOf = <const Value extends string>(name: string, values: readonly Value[]) =>
  z.enum(values, { error: `The ${name} must be one of: ${values.join(', ')}.` });
/** Money is a decimal in text, so that it is exact. */
export const amount = (name: string): z.ZodString =>
  z.string().regex(/^\d{1,9}(\.\d{1,6})?$/, { error: `The ${name} must be an amount such as 0.07.` });
export const positiveAmount = (name: string): z.ZodString =>
  amount(name).regex(/[1-9]/, { error: `The ${name} must be more than zero.` });
export const seconds = (name: string, least: number): z.ZodNumber => {
  const error = `The ${name} must be from ${least} to 3600 seconds.`;
  return z.number({ error }).min(least, { error }).max(3600, { error });
};

export const InProject = z.object({ project: path('project') });

export const Id = z.int();
export const OnItems = InProject.extend({ ids: z.array(Id) });
export const ClassName = z.string().trim().min(1, { error: 'A class needs a name.' });
/** The bytes of a typed array, which would otherwise arrive as an object. */
export const Column = z.instanceof(Blob);
