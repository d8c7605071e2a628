/* The engine's messages name the command line's flags. Here they name the window's own controls instead. */

const OTHERWISE = ' with “Read it otherwise”';

/** The first that fits a part of a message takes it. */
const PHRASES: [RegExp, string][] = [
  [/ \(--(encoding|label-column|path-column)\)/, OTHERWISE],
  [/ \(--annotator( NAME)?\)/, ' under “Annotator”'],
  [/ \(--correct\)/, ''],
  [/ \("labelpick classes"\)/, ' under “Held back”, in Labels back'],
  [/ \(--price\)/, ' under “If unlisted”'],
  [/Add --price\./, 'Give one under “Prices”.'],
  [/ \(--test-sample\)/, ' under “Test sample”'],
  [/ \(--aim rare\)/, ', under “Aim for”'],
  [/ \(--want\)/, ' with “Find more of”, in the Select step'],
  [/ \(--classes\)/, ' under “More classes”'],
  [/ \(--jobs\)/, ' under “Jobs”'],
  [/Mend --base-url/, 'Mend it under “Where it will be online”'],
  [/ \(--base-url\)/, ' under “Where it will be online”'],
  [/ \(--task \w+\)/, ' under “What a label is”, in the Pool step'],
  [/ \(--predictions\)/, ' with “Add predictions”, in the Pool step'],
  [/ \(--metadata\)/g, ' with “Add metadata”, in the Pool step'],
  [/ \(--(pool|labels)[^)]*\)/, ' in the Pool step'],
  [/give each further one with --add-pool/, 'use “Add a folder”'],
  [/ \(--from\)/, ' with “Choose a folder”'],
  [/ \("labelpick add"\)/g, ' with “Scan again”, in the Pool step'],
  [/start one with "labelpick add"/, 'start one with “New project”'],
  [/ \("labelpick autolabel --undo"\)/, ' in the Results step'],
  [/"labelpick autolabel", or the Results step,/, 'The Results step'],
  [/with "labelpick select --audit"/, 'in the Results step'],
  [/ "labelpick (status|ledger|sources)" lists them\./, ''],
  [/run "labelpick setup model --from FOLDER"/, 'choose that under “Features”, in the Pool step'],
  [
    /Run "labelpick setup model", or use --features builtin/,
    'Choose it or the built-in ones under “Features”, in the Pool step',
  ],
  [/([Uu]se) --features builtin/, '$1 the built-in features, under “Features” in the Pool step'],
  [
    /Run "labelpick setup tensorflow[^"]*"/,
    'Set TensorFlow up under the device’s name, at the top of the window',
  ],
  [/Run "labelpick setup search"/, 'Type in the box above the grid, and the window offers it'],
  [/ \("labelpick setup search"\)/, ' by typing in the box above the grid'],
  [/run "labelpick setup ffmpeg"/, 'use “Download ffmpeg” in the Pool step'],
];

export function inWindowWords(message: string): string {
  return PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), message);
}
