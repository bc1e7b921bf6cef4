import { useState, type JSX } from 'react'
import { Dialog, startHere } from '../shared/Dialog'
import { useAggregateTask } from '../shared/queries'
import { Problem } from '../shared/States'
import { decideIdentity, undoIdentityDecision, type PeoplePage, type Person } from './api'

const SUGGESTIONS_SHOWN = 30

function whoIs({ name, emails }: Person): string {
  return emails[0] ? `${name} <${emails[0]}>` : name
}

export function IdentitiesDialog({ page, onClose }: { page: PeoplePage; onClose: () => void }): JSX.Element {
  const [pair, setPair] = useState({ a: '', b: '' })
  const change = useAggregateTask()
  const decide = (kind: string, a: string, b: string): void =>
    change.mutate(() => decideIdentity({ id: 0, kind, a, b }), { onSuccess: () => setPair({ a: '', b: '' }) })
  const select = (side: 'a' | 'b', label: string): JSX.Element => (
    <label className="field">
      {label}
      <select value={pair[side]} onChange={(event) => setPair({ ...pair, [side]: event.target.value })}>
        <option value="" />
        {page.everyone.map((person) => (
          <option key={person.id} value={person.id}>
            {whoIs(person)}
          </option>
        ))}
      </select>
    </label>
  )
  return (
    <Dialog label="Identities" className="wide" onClose={onClose}>
      <h2 ref={startHere}>Identities</h2>
      <p className="muted">
        <code>.mailmap</code> is applied first, and one address is one person. A shared name merges no one until you say
        so.
      </p>
      {page.duplicates.length > 0 && <h3>These may be one person</h3>}
      <ul className="decisions" aria-label="Suggestions">
        {page.duplicates.slice(0, SUGGESTIONS_SHOWN).map(({ a, b, reason }) => (
          <li key={`${a?.id} ${b?.id}`}>
            <span>
              {a && whoIs(a)}
              <br />
              {b && whoIs(b)} <span className="muted small">{reason}</span>
            </span>
            <button onClick={() => decide('same', a?.id ?? '', b?.id ?? '')}>Merge</button>
            <button onClick={() => decide('distinct', a?.id ?? '', b?.id ?? '')}>Different people</button>
          </li>
        ))}
      </ul>
      <h3>Merge by hand</h3>
      <div className="merge">
        {select('b', 'This identity')}
        {select('a', 'is this person')}
        <button disabled={!pair.a || !pair.b} onClick={() => decide('same', pair.a, pair.b)}>
          Merge these
        </button>
      </div>
      <Problem error={change.error} />
      {page.decisions.length > 0 && <h3>What you have decided</h3>}
      <ul className="decisions" aria-label="Decisions">
        {page.decisions.map(({ id, sentence }) => (
          <li key={id}>
            <span>{sentence}</span>
            <button onClick={() => change.mutate(() => undoIdentityDecision(id))}>Undo</button>
          </li>
        ))}
      </ul>
      <footer>
        <button onClick={onClose}>Done</button>
      </footer>
    </Dialog>
  )
}
