import type { Host } from '../adapter';
import { storyId } from './chat';
import { on } from './context';

type Rename = [from: string, to: string];

interface ChatRenamed {
  avatarId?: string;
  groupId?: string;
  oldFileName: string;
  newFileName: string;
}

/**
 * Follows renames of chats and of characters, and returns a look-up of the id that a story had before.
 * They are kept, since a chat can be renamed today and first opened next week.
 */
export async function followRenames(host: Host, onRename: () => void): Promise<(id: string) => string | undefined> {
  const { renames: stored } = await host.kept();
  let renames = Array.isArray(stored) ? (stored as Rename[]) : [];

  function note(from: string, to: string): void {
    renames = [...renames, [from, to] satisfies Rename].slice(-50);
    host.keep('renames', renames);
    onRename();
  }

  on('chat_renamed', host.signal, ({ avatarId, groupId, oldFileName, newFileName }: ChatRenamed) => {
    const owner = groupId || avatarId;
    if (owner) note(storyId(owner, oldFileName), storyId(owner, newFileName));
  });
  on('character_renamed', host.signal, (from: string, to: string) => note(storyId(from, ''), storyId(to, '')));

  return (id) => {
    const rename = renames.findLast(([, to]) => (to.endsWith('/') ? id.startsWith(to) : id === to));
    return rename && rename[0] + id.slice(rename[1].length);
  };
}
