/** Remember This in SillyTavern: a button on each message, and the command /remember. */
import { LONGEST_CONTEXT, LONGEST_FACT } from '../../protocol/remember';
import { element } from '../element';
import { factSettled, factWanted, wordsGiven, wordsWanted } from '../remember/channel';
import type { RememberWords } from '../remember/words';
import { identify } from './chat';
import { type Context, context } from './context';

const BUTTON = 'erstwhile-remember';
const COMMAND = 'remember';
const LONGEST_WAIT_MS = 3000;

interface Controls extends Context {
  SlashCommandParser: { commands: Record<string, object>; addCommandObject(command: object): void };
  SlashCommand: { fromProps(properties: object): object };
  SlashCommandArgument: { fromProps(properties: object): object };
  POPUP_TYPE: { INPUT: number };
  callGenericPopup(content: HTMLElement, type: number, value: string, options: object): Promise<unknown>;
}

const openStory = () => identify(context())?.id ?? '';

/** Resolves once the fact is kept or refused, so that a script's next command can rely on it. */
function keep(story: string, text: string, within?: string): Promise<unknown> {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  return new Promise((resolve) => {
    signal.addEventListener('abort', resolve);
    factSettled.listen(resolve, signal);
    if (!factWanted.post({ story, text, within: within?.slice(0, LONGEST_CONTEXT) })) resolve(null);
  });
}

/** What is selected in the message is kept at once. A whole message is seldom one fact, so it is offered to cut down. */
async function keepFrom(message: Element, words: RememberWords): Promise<void> {
  const { chat, callGenericPopup, POPUP_TYPE } = context() as Controls;
  const [story, body, selection] = [openStory(), message.querySelector<HTMLElement>('.mes_text'), getSelection()];
  const within = chat[Number(message.getAttribute('mesid'))]?.mes;
  const selected = selection && body?.contains(selection.anchorNode) ? selection.toString().trim() : '';
  const options = { rows: 6, okButton: words.keep, cancelButton: words.cancel };
  // biome-ignore lint/performance/useDomNodeTextContent: it is the text as shown that is wanted, without hidden markup.
  let text: unknown = selected || body?.innerText.trim();
  for (let asks = !selected; typeof text === 'string' && (asks || text.length > LONGEST_FACT); asks = false) {
    text = await callGenericPopup(element('p', { textContent: words.prompt }), POPUP_TYPE.INPUT, text, options);
  }
  if (typeof text === 'string') await keep(story, text, within);
}

function addButtons(words: RememberWords, signal: AbortSignal): void {
  const className = `mes_button ${BUTTON} fa-solid fa-bookmark`;
  // Each message is a copy of the template, so later ones need no work of ours.
  for (const row of document.querySelectorAll(':is(#message_template, #chat) .extraMesButtons')) {
    row.prepend(element('div', { className, title: words.button, role: 'button', tabIndex: 0 }));
  }
  const matching = ({ target }: Event, selector: string) =>
    target instanceof Element ? target.closest(selector) : null;
  // Pressing it, or the dots that reveal it, would otherwise clear the selection.
  const keepSelection = (event: Event) => matching(event, `.${BUTTON}, .extraMesButtonsHint`) && event.preventDefault();
  document.addEventListener('mousedown', keepSelection, { signal });
  function press(event: Event) {
    const message = matching(event, `.${BUTTON}`)?.closest('.mes');
    if (message) void keepFrom(message, words);
  }
  document.addEventListener('click', press, { signal });
  signal.addEventListener('abort', () => {
    for (const button of document.querySelectorAll(`.${BUTTON}`)) button.remove();
  });
}

function addCommand(words: RememberWords, signal: AbortSignal): void {
  const { SlashCommandParser: parser, SlashCommand, SlashCommandArgument } = context() as Controls;
  // Another extension may have the name, and the writer's scripts may rely on that.
  const name = COMMAND in parser.commands ? `erstwhile-${COMMAND}` : COMMAND;
  const command = SlashCommand.fromProps({
    name,
    helpString: words.help,
    unnamedArgumentList: [SlashCommandArgument.fromProps({ description: words.argument, isRequired: true })],
    callback: (_: object, text: unknown) => keep(openStory(), typeof text === 'string' ? text : '').then(() => ''),
  });
  signal.addEventListener('abort', () => parser.commands[name] === command && delete parser.commands[name]);
  parser.addCommandObject(command);
}

export function addRememberControls(signal: AbortSignal): void {
  let isAdded = false;
  wordsGiven.listen((words) => {
    if (isAdded) return;
    isAdded = true;
    addButtons(words, signal);
    addCommand(words, signal);
  }, signal);
  wordsWanted.post(null);
}
