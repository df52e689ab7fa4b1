import { Pencil, Plus, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import type { Character } from '../../cast';
import { ask } from '../../protocol/requests';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { Labelled, type Typed } from '../base/form';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { Sentence } from '../story/passages';
import { act, useView } from '../use-view';
import styles from './dashboard.module.css';
import { Part } from './part';

const PAGE = 40;

function save(story: string, typed: Typed, found?: string) {
  const name = typed('name').trim();
  const aliases = typed('aliases')
    .split(/[,、，]/)
    .map((alias) => alias.trim())
    .filter(Boolean);
  const type = found === undefined ? 'add-to-cast' : 'edit-cast';
  return act(story, { type, edit: { found: found ?? name, name, aliases, note: typed('note').trim() } });
}

export function Cast({ story }: { story: string }) {
  const cast = useView(() => ask('cast', { story }), [], story);
  const [shown, setShown] = useState(PAGE);
  return (
    <Part title={i18n.t('nav.cast')} about={i18n.t('cast.about')}>
      <DialogButton
        icon={Plus}
        text={i18n.t('cast.add')}
        title={i18n.t('cast.add')}
        confirm={i18n.t('common.add')}
        onConfirm={(typed) => save(story, typed)}
      >
        <Fields />
      </DialogButton>
      {cast?.length === 0 && <p class={layout.empty}>{i18n.t('cast.empty')}</p>}
      <ul class={layout.ruled}>
        {cast
          ?.filter((character, index) => index < shown || character.edited)
          .map((character) => (
            <Member key={character.found} story={story} character={character} />
          ))}
      </ul>
      {cast && cast.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>{i18n.t('common.showMore')}</Button>
      )}
    </Part>
  );
}

function Member({ story, character }: { story: string; character: Character }) {
  const { found, name, aliases, mentions, lastKnown, note } = character;
  const also = aliases.length > 0 && i18n.t('cast.also', { aliases: aliases.join(', ') });
  return (
    <li class={layout.tight}>
      <div class={styles.entry}>
        <div>
          <bdi class={styles.title}>{name}</bdi>{' '}
          <small>{[also, formatCount('mentions', mentions)].filter(Boolean).join(' · ')}</small>
        </div>
        <DialogButton
          look="quiet"
          icon={Pencil}
          label={i18n.t('common.editNamed', { name })}
          title={name}
          confirm={i18n.t('common.save')}
          onConfirm={(typed) => save(story, typed, found)}
        >
          <Fields character={character} />
        </DialogButton>
        <DialogButton
          look="quiet"
          icon={X}
          label={i18n.t('common.removeNamed', { name })}
          title={i18n.t('cast.removeTitle', { name })}
          confirm={i18n.t('common.remove')}
          onConfirm={() => act(story, { type: 'edit-cast', edit: { found, removed: true } })}
        >
          <p>{i18n.t('cast.removeText')}</p>
        </DialogButton>
      </div>
      {note && <p dir="auto">{note}</p>}
      {lastKnown && (
        <div class={layout.prose} dir="auto">
          <Sentence story={story} line={lastKnown} />
        </div>
      )}
    </li>
  );
}

function Fields({ character }: { character?: Character }) {
  return (
    <>
      <Labelled label={i18n.t('cast.name')}>
        <input name="name" required pattern=".*\S.*" autocomplete="off" defaultValue={character?.name} />
      </Labelled>
      <Labelled label={i18n.t('cast.aliases')}>
        <input name="aliases" autocomplete="off" defaultValue={character?.aliases.join(', ')} />
      </Labelled>
      <Labelled label={i18n.t('cast.note')}>
        <textarea name="note" dir="auto" defaultValue={character?.note} />
      </Labelled>
    </>
  );
}
