/**
 * How the page script, in the page's own world, talks to the bridge, which can reach the extension.
 * DOM events are synchronous, so order is kept and a sender knows at once whether anyone heard.
 * They carry JSON text, which is all that Firefox lets through.
 */

import type { FromPage, ToPage } from '../../protocol/page';
import type { PointerWords } from '../any-page/pointer-words';
import type { SiteId } from '../list';

export type ToBridge = FromPage | { type: 'kept' } | { type: 'keep'; key: string; value: unknown };

export type FromBridge =
  | ToPage
  /** Run this site's adapter, and send all that the worker should know. */
  | { type: 'open'; site: SiteId }
  | { type: 'close' }
  /** The worker has gone to sleep, and its copy of the story with it. */
  | { type: 'asleep' }
  /** The writer pressed a button of ours that the adapter acts on, such as `point`. */
  | { type: 'command'; name: string; words: PointerWords }
  | { type: 'kept'; values: Record<string, unknown> };

export function channel<Message>(name: string) {
  return {
    /** Whether anyone took it. */
    post: (message: Message): boolean =>
      !window.dispatchEvent(new CustomEvent(name, { detail: JSON.stringify(message), cancelable: true })),
    /** A listener that returns `false` has not taken the message. */
    listen(listener: (message: Message) => unknown, signal?: AbortSignal): void {
      window.addEventListener(
        name,
        (event) => {
          if (listener(JSON.parse((event as CustomEvent<string>).detail)) !== false) event.preventDefault();
        },
        { signal },
      );
    },
  };
}

export const toBridge = channel<ToBridge>('erstwhile:to-bridge');
export const toPage = channel<FromBridge>('erstwhile:to-page');
/** Each script answers here while it works, so that there is never a second of it in a page. */
export const livePageScript = channel<SiteId>('erstwhile:live-page-script');
export const liveBridge = channel<null>('erstwhile:live-bridge');
