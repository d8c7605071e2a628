// Whose answers a file has, where others have answered its images before.
import { sort } from 'd3-array';
import type { Task } from '../../../tasks/task';
import { agree } from '../../../tasks/voting';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import type { Label } from '../../domain/labels/label';
import { isNameless } from '../labels/annotator-names';
import { NearNames } from '../labels/spellings';
import { current, inForce, latestOf, standingOf, votingOf, type Said } from '../labels/standing';
import type { Answered } from './answers';

/** Only two numbers of one tool are surely two people. */
function mayBe(nameless: string, other: string): boolean {
  const [, number = nameless] = /(?:^|\/)(\d+)$/.exec(other) ?? [];
  return nameless === '' || number === nameless;
}

/** What was said of a file's images before it came, and by whom. */
export class EarlierVotes {
  constructor(
    private readonly said: Map<number, Said[]>,
    private readonly task: Task,
    /** The owner has said whose the file is. */
    private readonly isNamed: boolean,
  ) {}

  /** Each annotator's last on its image. A check is a question by itself. */
  on({ itemId, batch, isCheck }: Answered): Said[] {
    const votes = current(this.said.get(itemId) ?? []).filter(
      (one) => one.authority === 'vendor' && (one.batch === batch || !(isCheck || one.isCheck)),
    );
    return latestOf(votes);
  }

  isNameless({ author }: Answered): boolean {
    return !this.isNamed && isNameless(author);
  }

  /** Those that are, or may be, by the author of this answer. */
  ownOf(answer: Answered): Said[] {
    const isTheirs = ({ author }: Said): boolean =>
      this.isNameless(answer) ? mayBe(answer.author, author) : author === answer.author;
    return this.on(answer).filter(isTheirs);
  }

  isTied(itemId: number): boolean {
    const { own, voting } = standingOf(this.said.get(itemId) ?? [], this.task);
    return !own && voting.isTie;
  }

  /** A sheet of rework may ask for it: it is tied, skipped or a check. */
  isOpen(itemId: number): boolean {
    const said = this.said.get(itemId) ?? [];
    const answers = said.filter(({ authority }) => authority === 'vendor');
    return (
      answers.length > 0 && (this.isTied(itemId) || votingOf(inForce(answers), this.task).label === null)
    );
  }

  /** It has no name, and only repeats what someone who has one has said. So it is no second vote. */
  isEcho(answer: Answered, label: Label): boolean {
    const own = this.ownOf(answer);
    return (
      !this.isTied(answer.itemId) &&
      own.every(({ author }) => author !== answer.author) &&
      own.some((vote) => vote.batch === answer.batch && agree(this.task, vote.label ?? label, label))
    );
  }

  /** A correction with no name is by whoever answered before. */
  correctedBy(answer: Answered): string {
    const authors = [...new Set(this.ownOf(answer).map(({ author }) => author))];
    if (authors.length > 1 && !authors.includes(answer.author))
      throw new UserError({
        text: `${someOf(sort(authors).map((author) => author || 'someone with no name'))} have each answered ${answer.name}. Say whose correction this is.`,
        remedy: 'nameAnnotator',
      });
    return authors.length === 1 ? authors[0] : answer.author;
  }

  /** A name that has answered some of these images, and of which the new name may be a misspelling. */
  namesakeOf(name: string, answers: Answered[]): string | undefined {
    const authors = new Set(answers.flatMap((answer) => this.on(answer).map(({ author }) => author)));
    return new NearNames(authors).like(name);
  }
}

export function whoseFile(labels: number, ties: number, known: string[]): UserError {
  const harms = [labels > 0 && `change ${count(labels, 'label')}`, ties > 0 && `end ${count(ties, 'tie')}`];
  const names = known.length > 0 ? ` The annotators so far are ${someOf(known, 10)}.` : '';
  return new UserError({
    text: `This file names no annotator and would ${harms.filter(Boolean).join(' and ')}, so nothing was saved.${names} Say whose answers it has, or that it corrects the earlier ones.`,
    remedy: 'nameAnnotatorOrCorrect',
  });
}

export function misspelledAnnotator(name: string, known: string): UserError {
  return new UserError(
    `"${name}" looks like the annotator "${known}", who has answered these images, so nothing was saved. Give that name, or for someone else, a fuller one.`,
  );
}
