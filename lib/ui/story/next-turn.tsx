import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import { Labelled } from '../base/form';
import { useView } from '../use-view';
import { NeverSent } from './never-sent';
import { ReceiptBody } from './receipt';

/** The memory as it would be sent now, for a turn that the writer tries out. */
export function NextTurn({ story, example }: { story: string; example?: string }) {
  const [query, setQuery] = useState('');
  const receipt = useView(() => ask('memory', { story, query: query.trim() || undefined }), [query], story);
  return (
    <>
      <Labelled label={i18n.t('receipt.tryTurn')}>
        <input value={query} placeholder={example} onInput={(event) => setQuery(event.currentTarget.value)} />
      </Labelled>
      <NeverSent story={story} />
      {receipt && <ReceiptBody story={story} receipt={receipt} />}
    </>
  );
}
