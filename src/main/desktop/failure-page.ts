import { readFileSync } from 'node:fs';
import type { Log } from './log';

const LINES_OF_LOG = 15;

/** The address of a page that needs no engine. */
export function failurePage(reason: string, log: Log): string {
  const text = (raw: string): string => raw.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const lastLines = readFileSync(log.file, 'utf8').trim().split('\n').slice(-LINES_OF_LOG).join('\n');
  const page = `<!doctype html><html lang="en"><title>labelpick</title>
    <meta name="color-scheme" content="light dark">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <main role="alert" style="font: 15px/1.5 system-ui, sans-serif; max-width: 46em; margin: 12vh auto; padding: 0 1em">
      <h1 style="font-size: 1.4em">labelpick cannot start its engine</h1>
      <p>${text(reason)} Your projects are untouched. Start labelpick again, and if this comes back, install it again.</p>
      <p>This is the end of ${text(log.file)}:</p>
      <pre style="white-space: pre-wrap; overflow-wrap: anywhere">${text(lastLines)}</pre>
    </main>`;
  return `data:text/html;charset=utf-8,${encodeURIComponent(page)}`;
}
