const SPLIT_FOLDER = /^(train(ing)?|test(ing)?|val(id(ation)?)?)$/i;

/** The class of `cat/a.jpg`, `cat/day 2/a.jpg` and `train/cat/a.jpg` is `cat`. A loose file has none. */
export function classOfPath(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  return folders.length > 1 && SPLIT_FOLDER.test(folders[0]) ? folders[1] : folders.at(0);
}
