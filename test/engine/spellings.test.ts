import fc from 'fast-check';
import { expect, test } from 'vitest';
import { meansUnsure, NearNames } from '../../src/main/app/labels/spellings';

const pairs = (text) => text.split(/\s*;\s*/).map((pair) => pair.split(' | '));
const areAlike = ([one, other]) =>
  [new NearNames([one]).like(other), new NearNames([other]).like(one)].map(Boolean);

test.each(
  pairs(`owl | owll; owl | olw; owl | oowl; owl | owls; fox | foxes; owl | owl.; paper | papr; plastic | plastik;
    cardboard | cardbaord; red fox | Red_Fox; red fox | redfox; château | chateau; 7 | 007; speed 30 | speed30;
    speed 30 | sped 30; t-shirt | tshirt; лиса | лисса; type A | typeA`),
)('%s and %s are a slip apart', (...pair) => expect(areAlike(pair)).toEqual([true, true]));

test.each(
  pairs(`speed 30 | speed 50; speed 30 | speed 300; cat | bat; cat | car; cow | crow; horse | house; monkey | donkey;
    typical | atypical; shirt | t-shirt; type A | type B; shapeA | shapeB; grade II | grade III; 1 | -1; 1.5 | 15;
    A+ | A-; A | A-; NE | NNE; <5 mm | >5 mm; カラス | ガラス; male | female; 1-2 | 12`),
)('%s and %s are two names', (...pair) => expect(areAlike(pair)).toEqual([false, false]));

test('a doubled letter or a swap is found in any word, among any others', () => {
  const word = fc.stringMatching(/^[a-hj-uw]{3,12}$/);
  fc.assert(
    fc.property(word, fc.array(word), fc.nat(), (name, others, at) => {
      const [letters, place] = [[...name], at % (name.length - 1)];
      const names = new NearNames([...others, name]);
      expect(names.like(letters.toSpliced(place, 0, name[place]).join(''))).toBeDefined();
      expect(names.like(letters.toSpliced(place, 2, name[place + 1], name[place]).join(''))).toBeDefined();
    }),
    { seed: 1 },
  );
});

test('"cannot tell" is known in its usual forms, and classes that sound like it are not', () => {
  const unsure = [
    '?',
    '???',
    'owl?',
    'Unsure',
    'not_sure',
    "don't know",
    'can’t tell',
    'N/A',
    '#N/A',
    '-',
    'maybe fox',
    'fox (unsure)',
    'unknown',
    'skip',
    'weiß nicht',
  ];
  expect(unsure.filter((name) => !meansUnsure(name))).toEqual([]);
  expect(
    ['other', 'none', 'empty', 'blurry', 'unknown_sticks', 'skipjack', 'mayfly', 'no', '+', '-1'].filter(
      meansUnsure,
    ),
  ).toEqual([]);
});
