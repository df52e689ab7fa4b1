import { useEffect, useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { Fault, Notice } from '../base/notice';
import { useAttempt } from '../base/use-attempt';
import { memoryText } from '../story/rescue';

/** The Copy Memory shortcut opens the popup with this in it. */
export function CopyOnOpen({ story }: { story: string }) {
  const { fault, attempt } = useAttempt();
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    attempt(async () => {
      const text = await memoryText(story);
      if (text) await navigator.clipboard.writeText(text);
      setOutcome(text ? i18n.t('popup.copied') : i18n.t('receipt.empty'));
    });
  }, [story, attempt]);
  if (!outcome) return <Fault cause={fault} />;
  return (
    <Notice>
      <p role="alert">{outcome}</p>
    </Notice>
  );
}
