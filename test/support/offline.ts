// Tests download nothing, and use the quick built-in features unless they ask for others.
process.env.HF_HUB_OFFLINE = '1';
process.env.LABELPICK_FEATURES = 'builtin';
