// Formats 1 and 2 saved sentences that name flags. These are all that they had.
export const MESSAGES = `
  -- A reason is JSON from now on: a message.
  UPDATE skipped_files SET reason = iif(
    reason = 'Reading a video needs ffmpeg. Install it, or run "labelpick setup ffmpeg", and scan again.',
    json_object('text', 'Reading a video needs ffmpeg. Install it, and scan again.', 'remedy', 'setUpFfmpeg'),
    json_quote(reason)
  );

  UPDATE batches SET notes = (
    SELECT json_group_array(json(iif(
      instr(value, ' (--aim rare)'),
      json_object('text', replace(value, ' (--aim rare)', ''), 'remedy', 'aimForRare'),
      json_quote(value)
    )) ORDER BY key) FROM json_each(notes)
  );

  -- A file of predictions never had a choice of encoding.
  UPDATE project SET prediction_source = replace(prediction_source, 'choose another (--encoding), or save', 'save');
`;
