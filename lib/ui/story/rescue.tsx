import { Copy } from 'lucide-preact';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import { type ButtonLook, CopyButton } from '../base/button';

export const memoryText = async (story: string) => (await ask('memory', { story })).text;

export function CopyMemory({ story, look }: { story: string } & ButtonLook) {
  return (
    <CopyButton look={look} icon={Copy} text={() => memoryText(story)}>
      {i18n.t('story.copyMemory')}
    </CopyButton>
  );
}

export function SupportReport({ tabId }: { tabId?: number }) {
  return <CopyButton text={() => ask('supportReport', { tabId })}>{i18n.t('story.supportReport')}</CopyButton>;
}
