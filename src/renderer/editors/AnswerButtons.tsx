import { onFirstClick, SmallButton } from '../components/buttons';
import type { ConflictEditorProps } from './task-page';

/** For answers that their words tell apart. */
export function AnswerButtons({ answers, onGive }: ConflictEditorProps) {
  return answers.map(({ label, words }) => (
    <SmallButton key={words} onClick={onFirstClick(() => onGive(label))}>
      It is {words}
    </SmallButton>
  ));
}
