// An oxlint plugin. Code outside `src/tasks` must work for every task, so it may not ask which one it has.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const TASKS = readdirSync(fileURLToPath(new URL('../src/tasks', import.meta.url)), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
const IN_A_TASK = new RegExp(`(^|/)tasks/(${TASKS.join('|')})(/|$)`);

/** A price's kind and a selection's aim have some of the same values. */
const OTHER_CHOICES = /\b(kind|aim)$/;

const isTaskName = (node) => node?.type === 'Literal' && TASKS.includes(node.value);

const noTaskQuestion = {
  meta: {
    messages: {
      asks: 'Only a task knows which it is. Let it supply this behaviour, or work from what the label holds.',
      imports: 'Reach a task through the registry, and not in its folder.',
    },
  },
  create(context) {
    function checkComparison(node, subject, candidates) {
      if (candidates.some(isTaskName) && !OTHER_CHOICES.test(context.sourceCode.getText(subject)))
        context.report({ node, messageId: 'asks' });
    }
    function checkImport(node) {
      if (IN_A_TASK.test(node.source?.value ?? '')) context.report({ node, messageId: 'imports' });
    }
    return {
      ImportDeclaration: checkImport,
      ImportExpression: checkImport,
      ExportAllDeclaration: checkImport,
      ExportNamedDeclaration: checkImport,
      BinaryExpression(node) {
        if (!/^[=!]==?$/.test(node.operator)) return;
        checkComparison(node, node.left, [node.right]);
        checkComparison(node, node.right, [node.left]);
      },
      SwitchStatement: (node) =>
        checkComparison(
          node,
          node.discriminant,
          node.cases.map(({ test }) => test),
        ),
      CallExpression({ callee, arguments: [first] }) {
        if (callee.property?.name === 'includes' && callee.object.elements)
          checkComparison(callee, first, callee.object.elements);
      },
      MemberExpression(node) {
        const { object, property } = node;
        if (object.name === 'TASKS' && TASKS.includes(property.value ?? property.name))
          context.report({ node, messageId: 'asks' });
      },
    };
  },
};

export default { meta: { name: 'labelpick' }, rules: { 'no-task-question': noTaskQuestion } };
