import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import type { StoryView } from '../../protocol/views';
import { Fault } from '../base/notice';
import { Switch } from '../base/switch';
import { useAttempt } from '../base/use-attempt';
import { tell } from '../use-view';

export function MemorySwitch({ story, large }: { story: StoryView; large?: boolean }) {
  const { busy, fault, attempt } = useAttempt();
  const [wanted, setWanted] = useState(false);
  function turn(enabled: boolean) {
    setWanted(enabled);
    attempt(() => tell('changeSettings', { story: story.id, set: { enabled } }));
  }
  return (
    <>
      <Switch
        large={large}
        label={i18n.t('story.switch')}
        on={busy ? wanted : story.settings.enabled}
        onChange={turn}
      />
      <Fault cause={fault} />
    </>
  );
}
