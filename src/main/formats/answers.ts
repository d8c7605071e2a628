/** What one person said of one image. */
export interface Answer {
  /** How the file names the image, the surest way first. */
  names: string[];
  /** None for a skip. Several if the tool let the annotator choose several. */
  classes: string[];
  annotator?: string;
  /** The owner has rejected it in the vendor's tool. It has no classes. */
  isRejected?: true;
}

export interface Answers {
  /** For people, such as "Label Studio JSON". */
  format: string;
  answers: Answer[];
}

/** The strings among some values, without the empty ones. */
export function textsAmong(...values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === 'string' && value !== '');
}
