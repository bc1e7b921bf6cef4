import { useState, type JSX } from 'react'
import type { CommitSummary } from '../commits/api'
import { Dialog } from '../shared/Dialog'
import { parseHours } from '../shared/format'
import { useAggregateTask } from '../shared/queries'
import { Problem } from '../shared/States'
import { setCredit, type Credit, type Person } from './api'

const EXCLUDED = 'no one'
const UNTOUCHED: Credit = { excluded: false, to: '', reason: '', hours: 0 }

interface CreditDialogProps {
  row: CommitSummary
  everyone: Person[]
  onClose: () => void
}

export function CreditDialog({ row, everyone, onClose }: CreditDialogProps): JSX.Element {
  const { excluded, to, hours: entered } = row.credit
  const [whose, setWhose] = useState(excluded ? EXCLUDED : (everyone.find(({ keys }) => keys.includes(to))?.id ?? ''))
  const [reason, setReason] = useState(row.credit.reason)
  const [hours, setHours] = useState(entered ? String(entered) : '')
  const change = useAggregateTask()
  const save = (credit: Credit): void =>
    change.mutate(() => setCredit(row.evaluationId, credit), { onSuccess: onClose })
  return (
    <Dialog
      label="Adjust a commit"
      onClose={onClose}
      onSubmit={() => {
        save({
          excluded: whose === EXCLUDED,
          to: whose === EXCLUDED ? '' : whose,
          reason,
          hours: parseHours(hours),
        })
      }}
    >
      <h2 className="clip">{row.subject}</h2>
      <label className="field">
        Whose profile it counts toward
        <select value={whose} onChange={(event) => setWhose(event.target.value)}>
          <option value="">Its author, {row.author}</option>
          <option value={EXCLUDED}>No one: exclude it</option>
          {everyone.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        The reason, which the profile shows
        <input value={reason} onChange={(event) => setReason(event.target.value)} />
      </label>
      <label className="field">
        The hours that it really took, if known
        <input inputMode="decimal" value={hours} onChange={(event) => setHours(event.target.value)} />
      </label>
      <Problem error={change.error} />
      <footer>
        {(excluded || to) && (
          <button type="button" onClick={() => save({ ...UNTOUCHED, hours: entered })}>
            Undo: give it back
          </button>
        )}
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button className="primary">Save</button>
      </footer>
    </Dialog>
  )
}
