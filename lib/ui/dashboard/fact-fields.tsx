import { i18n } from '#i18n';
import type { FactView } from '../../protocol/facts-view';
import { FACT_KINDS, factText } from '../../summarize/fact';
import { Labelled, type Typed } from '../base/form';

export function typedFact(typed: Typed): string {
  const [subject, statement] = [typed('subject').trim(), typed('statement').trim().replace(/\s+/g, ' ')];
  return subject && statement ? factText({ subject, statement }) : statement;
}

/** For a new fact, or with `fact` for a correction. */
export function FactFields({ fact }: { fact?: FactView }) {
  const hasSubject = fact?.text.startsWith(fact.subject);
  return (
    <>
      <Labelled label={i18n.t('facts.subject')}>
        <input
          name="subject"
          dir="auto"
          autocomplete="off"
          maxLength={60}
          defaultValue={hasSubject ? fact?.subject : ''}
        />
      </Labelled>
      <Labelled label={i18n.t('facts.statement')}>
        <textarea name="statement" dir="auto" required defaultValue={hasSubject ? fact?.statement : fact?.text} />
      </Labelled>
      {!fact && (
        <Labelled label={i18n.t('facts.kindLabel')}>
          <select name="kind">
            <option value="">{i18n.t('facts.anyKind')}</option>
            {FACT_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {i18n.t(`facts.kind.${kind}`)}
              </option>
            ))}
          </select>
        </Labelled>
      )}
      <small>{i18n.t('facts.ownAbout')}</small>
    </>
  );
}
