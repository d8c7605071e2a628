export const PREDICTIONS = `
  -- A detector's boxes become objects, as in a label. Without json(), SQLite 3.54 takes the subquery for text.
  UPDATE predictions SET value = json_set(json_remove(value, '$.boxes'), '$.objects', json((
    SELECT json_group_array(json_object(
      'class', found.value -> 'class',
      'box', json_remove(found.value, '$.class', '$.score'),
      'score', found.value -> 'score'
    ) ORDER BY found.key)
    FROM json_each(predictions.value, '$.boxes') found
  )))
  WHERE value -> 'boxes' IS NOT NULL;
`;
