import { useState, type JSX } from 'react'
import { backend, type people, type service } from '../api'
import { Dialog } from '../shared/Dialog'
import { parseHours } from '../shared/format'
import { Problem } from '../shared/States'
import { useChange } from '../shared/useErrand'

const EXCLUDED = 'no one'
const UNTOUCHED: people.Credit = { excluded: false, to: '', reason: '', hours: 0 }

interface CreditDialogProps {
  row: service.Row
  everyone: people.Person[]
  onClose: () => void
}

export function CreditDialog({ row, everyone, onClose }: CreditDialogProps): JSX.Element {
  const { excluded, to, hours: entered } = row.credit
  const [whose, setWhose] = useState(excluded ? EXCLUDED : (everyone.find(({ keys }) => keys.includes(to))?.id ?? ''))
  const [reason, setReason] = useState(row.credit.reason)
  const [hours, setHours] = useState(entered ? String(entered) : '')
  const change = useChange()
  const save = (credit: people.Credit): void =>
    change.mutate(() => backend.SetCredit(row.evaluationId, credit), { onSuccess: onClose })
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
