/** What to make of hidden messages: tell by where they stand, remember them all, or leave them all out. */
export const HIDDEN_RULES = ['detect', 'remember', 'ignore'] as const;
export type HiddenRule = (typeof HIDDEN_RULES)[number];

/** A shorter run at the start is more likely a false start than old story. */
const LEAST_PUT_AWAY = 4;

/** The story among a chat's messages. */
export interface Selection<Message> {
  passages: readonly Message[];
  /** Where each of those stands in the chat. */
  places: readonly number[];
  /** How many of them, from the first, are out of the site's prompt whatever room it has. */
  putAway: number;
  leftOut: readonly Message[];
}

/** A hidden run at the start of a chat was put away to save room, and still happened. Other hidden messages did not. */
export function selectStory<Message>(
  messages: readonly Message[],
  hidden: readonly boolean[],
  rule: HiddenRule,
): Selection<Message> {
  const putAway = rule === 'remember' ? hidden.lastIndexOf(true) + 1 : rule === 'detect' ? endOfFirstRun(hidden) : 0;
  const isStory = (at: number) => at < putAway || !hidden[at];
  return {
    passages: messages.filter((_, at) => isStory(at)),
    places: messages.map((_, at) => at).filter(isStory),
    putAway,
    leftOut: messages.filter((_, at) => !isStory(at)),
  };
}

/** The run may start at the second message, since many writers leave the greeting in sight. */
function endOfFirstRun(hidden: readonly boolean[]): number {
  const from = hidden[0] && hidden[1] ? 0 : 1;
  const visible = hidden.indexOf(false, from);
  const to = visible < 0 ? hidden.length : visible;
  return to - from >= LEAST_PUT_AWAY ? to : 0;
}
