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
 * They are not saved, since names must not outlast a forgotten story. After a reload, a chat is found by its text.
 */
export function followRenames(host: Host, onRename: () => void): (id: string) => string | undefined {
  const renames: Rename[] = [];

  function note(from: string, to: string): void {
    renames.push([from, to]);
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
