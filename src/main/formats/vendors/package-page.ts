// The page that labels a plain package in a browser, and the file of answers that it saves.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packageFile } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';
import { ANSWERS_MARK, AnswersFile, PAGE_FILE, type PageOrder } from '../../domain/labeling/package-page';
import type { Answer, Answers } from '../answers/answers';
import { IN_SHARES } from '../boxes/place';
import type { ParsedDocument } from '../files/document';
import { markup, Markup } from '../reports/markup';

const built = (name: string): string => readFileSync(packageFile(`out/package-page/${name}`), 'utf8');

/** One file, since a browser loads no module from a disk. Its policy lets it reach nothing but pictures beside it. */
export function packagePage(order: PageOrder): string {
  // Either would end the element early, or keep it from ending.
  const script = built('page.js').replace(/<(?=\/script|!--)/gi, '\\x3C');
  const policy = [
    "default-src 'none'",
    "img-src 'self' file: data:",
    "style-src 'unsafe-inline'",
    `script-src 'sha256-${hash('sha256', script, 'base64')}'`,
  ];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${order.title}</title><style>${new Markup(built('page.css'))}</style></head>
<body><div id="root"></div><noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="order">${new Markup(JSON.stringify(order).replaceAll('<', '\\u003c'))}</script>
<script>${new Markup(script)}</script>
<template id="licenses">${built('licenses.md')}</template>
</body></html>
`.text;
}

const Marked = z.object({ labelpick: z.literal(ANSWERS_MARK.labelpick), version: z.unknown() });

/** It has only the images that were answered. */
export function readPageAnswers({ name, json }: ParsedDocument): Answers | undefined {
  const { data: mark } = Marked.safeParse(json?.[0]);
  if (!mark) return undefined;
  if (mark.version !== ANSWERS_MARK.version)
    throw new UserError(`${name} is from the page of a newer labelpick. Receive it with that version.`);
  const { data, error } = AnswersFile.safeParse(json?.[0]);
  if (error)
    throw new UserError(
      `${name} has been changed since ${PAGE_FILE} saved it, at ${error.issues[0].path.join('.')}. Have it saved again.`,
    );
  const answers = data.answers.map(({ file, label, timing }): Answer => ({
    names: [file],
    annotator: data.annotator.trim(),
    timing,
    ...(label ? { label } : { isSkip: true }),
    ...(label?.objects.length && { canvas: IN_SHARES }),
  }));
  return { format: `the answers of ${PAGE_FILE}`, answers };
}
