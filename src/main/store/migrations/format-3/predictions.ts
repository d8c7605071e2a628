export const PREDICTIONS = `
  -- A detector's boxes become objects, as in a label.
  UPDATE predictions SET value = json_set(json_remove(value, '$.boxes'), '$.objects', (
    SELECT json_group_array(json_object(
      'class', found.value -> 'class',
      'box', json_remove(found.value, '$.class', '$.score'),
      'score', found.value -> 'score'
    ) ORDER BY found.key)
    FROM json_each(predictions.value, '$.boxes') found
  ))
  WHERE value -> 'boxes' IS NOT NULL;
`;
